// Marks accounts to market, and lists those whose equity is below their
// maintenance margin, with the shortfall of each.
#include <math.h>

struct accounts {
  unsigned count;
  const double *cash, *position, *entry_price;
};

unsigned margin_calls(const struct accounts *a, double mark, double rate,
                      unsigned *ids, double *shortfall) {
  unsigned calls = 0;
  for (unsigned i = 0; i < a->count; i++) {
    double size = a->position[i];
    double equity = a->cash[i] + size * (mark - a->entry_price[i]);
    double required = fabs(size) * mark * rate;
    if (size != 0 && equity < required) {
      ids[calls] = i;
      shortfall[calls] = required - equity;
      calls++;
    }
  }
  return calls;
}

#ifdef SETUP
SETUP(margin_calls, 45, 50000, 3000000) {
  struct accounts a = {.count = n};
  a.cash = RANDOM(n, double, 0, 5000);
  a.position = RANDOM(n, double, -200, 200);
  a.entry_price = RANDOM(n, double, 85, 115);
  unsigned *ids = ZEROS(n, unsigned), *found = ZEROS(1, unsigned);
  double *shortfall = ZEROS(n, double);
  REPEAT found[0] = margin_calls(&a, 100, 0.1, ids, shortfall);
}
#endif
