// The part of the CBLAS interface that the yardsticks use; libopenblas comes
// without headers.
#pragma once

enum { RowMajor = 101, NoTranspose = 111, Transpose = 112 };

void cblas_sgemm(int order, int transposeA, int transposeB, int m, int n, int k,
                 float alpha, const float *a, int lda, const float *b, int ldb,
                 float beta, float *c, int ldc);
void cblas_dgemm(int order, int transposeA, int transposeB, int m, int n, int k,
                 double alpha, const double *a, int lda, const double *b,
                 int ldb, double beta, double *c, int ldc);
