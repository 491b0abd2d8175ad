// Finds the first quote whose middle price leaves a corridor.
#include <stdbool.h>
#include <stddef.h>

struct quote {
  double bid, ask;
};

struct corridor {
  double lower, upper;
};

bool barrier_touch(const struct quote *quotes, size_t count,
                   const struct corridor *c, size_t *when) {
  bool touched = false;
  size_t t;
  for (t = 0; t < count; t++) {
    double mid = 0.5 * (quotes[t].bid + quotes[t].ask);
    if (mid <= c->lower || mid >= c->upper) {
      touched = true;
      break;
    }
  }
  *when = t;
  return touched;
}

#ifdef SETUP
SETUP(barrier_touch, 35, 2000, 6000000) {
  struct quote *quotes = (struct quote *)RANDOM(2 * n, double, 95, 105);
  quotes[n - 3] = (struct quote){111, 111.5};
  struct corridor c = {90, 110};
  size_t *when = ZEROS(1, size_t);
  int *touched = ZEROS(1, int);
  REPEAT *touched = barrier_touch(quotes, n, &c, when);
}
#endif
