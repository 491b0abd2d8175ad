// The kernel of the same name, done by OpenBLAS.
#include "Cblas.h"

#include <stddef.h>

void dgemm_ikj(size_t m, size_t n, size_t k, const double *a, size_t lda,
               const double *b, size_t ldb, double *c, size_t ldc) {
  cblas_dgemm(RowMajor, NoTranspose, NoTranspose, m, n, k, 1, a, lda, b, ldb, 1,
              c, ldc);
}
