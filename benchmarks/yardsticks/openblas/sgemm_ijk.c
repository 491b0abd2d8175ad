// The kernel of the same name, done by OpenBLAS.
#include "Cblas.h"

void sgemm_ijk(int m, int n, int k, const float *a, const float *b, float *c) {
  cblas_sgemm(RowMajor, NoTranspose, NoTranspose, m, n, k, 1, a, k, b, n, 0, c,
              n);
}
