// Widens a range to hold every value of an array.
#include <stddef.h>

struct range {
  double min, max;
};

void value_range(struct range *r, const double *values, size_t n) {
  for (size_t i = 0; i < n; i++) {
    if (values[i] < r->min)
      r->min = values[i];
    if (values[i] > r->max)
      r->max = values[i];
  }
}

#ifdef SETUP
SETUP(value_range, 30, 10000, 16000000) {
  double *values = RANDOM(n, double, -100, 100);
  struct range *r = (struct range *)ZEROS(2, double);
  REPEAT {
    r->min = r->max = 0;
    value_range(r, values, n);
  }
}
#endif
