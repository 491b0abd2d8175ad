// Totals the discounts on the order lines that meet three conditions.
#include <stddef.h>
#include <stdint.h>

struct lines {
  const int32_t *day, *cents;
  const uint8_t *discount, *quantity;
  size_t count;
};

int64_t discounted_revenue(const struct lines *t, int first_day, int last_day) {
  int64_t total = 0;
  for (size_t i = 0; i < t->count; i++) {
    if (t->day[i] < first_day || t->day[i] > last_day)
      continue;
    if (t->discount[i] >= 5 && t->quantity[i] < 24)
      total += (int64_t)t->cents[i] * t->discount[i];
  }
  return total;
}

#ifdef SETUP
SETUP(discounted_revenue, 40, 80000, 12000000) {
  struct lines t = {RANDOM(n, int32_t, 0, 1000), RANDOM(n, int32_t, 100, 1e6),
                    RANDOM(n, uint8_t, 0, 10), RANDOM(n, uint8_t, 1, 50), n};
  int64_t *total = ZEROS(1, int64_t);
  REPEAT total[0] = discounted_revenue(&t, 365, 729);
}
#endif
