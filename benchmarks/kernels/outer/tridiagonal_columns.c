// Solves one tridiagonal system for each column of an atmosphere model.
#include <stddef.h>

#define LEVELS 24

void tridiagonal_columns(size_t columns, const double *lower,
                         const double *diag, const double *upper,
                         const double *rhs, double *x) {
  for (size_t col = 0; col < columns; col++) {
    double c[LEVELS], d[LEVELS];
    c[0] = upper[col] / diag[col];
    d[0] = rhs[col] / diag[col];
    for (int k = 1; k < LEVELS; k++) {
      size_t at = k * columns + col;
      double inv = 1.0 / (diag[at] - lower[at] * c[k - 1]);
      c[k] = upper[at] * inv;
      d[k] = (rhs[at] - lower[at] * d[k - 1]) * inv;
    }
    double above = d[LEVELS - 1];
    x[(LEVELS - 1) * columns + col] = above;
    for (int k = LEVELS - 2; k >= 0; k--) {
      above = d[k] - c[k] * above;
      x[k * columns + col] = above;
    }
  }
}

#ifdef SETUP
SETUP(tridiagonal_columns, 13, 200, 100000) {
  int cells = LEVELS * n;
  double *lower = RANDOM(cells, double, -1, 0),
         *upper = RANDOM(cells, double, -1, 0);
  double *diag = RANDOM(cells, double, 3, 4),
         *rhs = RANDOM(cells, double, 250, 300);
  double *x = ZEROS(cells, double);
  REPEAT tridiagonal_columns(n, lower, diag, upper, rhs, x);
}
#endif
