// Adds a product of sub-matrices to a third, walking along the rows.
#include <stddef.h>

void dgemm_ikj(size_t m, size_t n, size_t k, const double *a, size_t lda,
               const double *b, size_t ldb, double *c, size_t ldc) {
  for (size_t i = 0; i < m; i++)
    for (size_t p = 0; p < k; p++)
      for (size_t j = 0; j < n; j++)
        c[i * ldc + j] += a[i * lda + p] * b[p * ldb + j];
}

#ifdef SETUP
SETUP(dgemm_ikj, 12, 150, 1000) {
  int ld = n + 8;
  double *a = RANDOM(n * ld, double, -1, 1), *b = RANDOM(n * ld, double, -1, 1);
  double *c = ZEROS(n * ld, double);
  REPEAT dgemm_ikj(n, n, n, a, ld, b, ld, c, ld);
}
#endif
