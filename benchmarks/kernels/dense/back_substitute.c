// Solves an upper triangular system for many right-hand sides.
#include <stddef.h>

void back_substitute(size_t n, size_t loads, const double u[n][n],
                     const double b[n][loads], double x[n][loads]) {
  for (size_t i = n; i-- > 0;)
    for (size_t c = 0; c < loads; c++) {
      double rest = b[i][c];
      for (size_t k = i + 1; k < n; k++)
        rest -= u[i][k] * x[k][c];
      x[i][c] = rest / u[i][i];
    }
}

#ifdef SETUP
SETUP(back_substitute, 12, 100, 620) {
  double *u = RANDOM(n * n, double, -1, 1), *b = RANDOM(n * n, double, -1, 1);
  double *x = ZEROS(n * n, double);
  for (int i = 0; i < n; i++)
    u[i * n + i] += n;
  REPEAT back_substitute(n, n, (void *)u, (void *)b, (void *)x);
}
#endif
