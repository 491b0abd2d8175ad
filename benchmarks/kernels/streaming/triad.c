// Scales one array and adds another, into a third.
#include <stddef.h>

void triad(double *restrict a, const double *restrict b,
           const double *restrict c, double scale, size_t n) {
  for (size_t i = 0; i < n; ++i)
    a[i] = b[i] + scale * c[i];
}

#ifdef SETUP
SETUP(triad, 21, 10000, 6000000) {
  double *b = RANDOM(n, double, -1, 1), *c = RANDOM(n, double, -1, 1);
  double *a = ZEROS(n, double);
  REPEAT triad(a, b, c, 3, n);
}
#endif
