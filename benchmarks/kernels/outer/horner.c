// Evaluates one polynomial at many points.
#include <stddef.h>

static double evaluate(const double *c, int degree, double x) {
  double y = c[degree];
  for (int k = degree - 1; k >= 0; k--)
    y = y * x + c[k];
  return y;
}

void horner(double *y, const double *x, size_t n, const double *coeffs,
            int degree) {
  for (size_t i = 0; i < n; i++)
    y[i] = evaluate(coeffs, degree, x[i]);
}

#ifdef SETUP
SETUP(horner, 20, 4000, 8000000) {
  double *x = RANDOM(n, double, -1, 1), *coeffs = RANDOM(13, double, -1, 1);
  double *y = ZEROS(n, double);
  REPEAT horner(y, x, n, coeffs, 12);
}
#endif
