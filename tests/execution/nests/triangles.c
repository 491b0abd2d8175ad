// Products over triangles.
#include "tests/execution/harness/support.h"

KERNEL void rankUpdate(int n, int m, const double *a, double *c, int ldc) {
  for (int i = 0; i < n; i++) { // vectorized
    for (int j = 0; j <= i; j++)
      c[i * ldc + j] *= 0.5;
    for (int k = 0; k < m; k++)
      for (int j = 0; j <= i; j++) // vectorized
        c[i * ldc + j] += a[i * m + k] * a[j * m + k];
  }
}

KERNEL void mirrored(size_t n, size_t m, const float *x, float *c) {
  for (size_t i = 0; i < n; i++)     // vectorized
    for (size_t j = i; j < n; j++) { // vectorized
      float sum = 0;
      for (size_t k = 0; k < m; k++)
        sum += x[k * n + i] * x[k * n + j];
      c[i * n + j] = c[j * n + i] = sum;
    }
}

KERNEL void upward(int n, int m, const int a[n][m], int c[n][n]) {
  for (int i = n - 1; i >= 0; i--)
    for (int j = i + 1; j < n; j++) // vectorized
      for (int k = 0; k < m; k++)
        c[i][j] += a[i][k] ^ a[j][k];
}

KERNEL void shrinking(int n, int m, const int *a, const int *b, int *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m - i; j++)
      for (int k = i; k < n; k++)
        c[i * m + j] += a[i * n + k] * b[k * m + j] >> 4;
}

KERNEL void samplesFirst(int n, int m, const float *x, float *c) {
  for (int s = 0; s < m; s++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j <= i; j++) // vectorized
        c[i * n + j] += x[s * n + i] * x[s * n + j];
}

static void run(int n, int m) {
  rankUpdate(n, m, ARRAY(double, (n * m)), ARRAY(double, (n * (n + 3))), n + 3);
  // Rows that overlap.
  rankUpdate(n, m, ARRAY(double, (n * m)), ARRAY(double, (n * n)), n / 2);
  mirrored(n, m, ARRAY(float, (n * m)), ARRAY(float, (n * n)));
  if (n > 0 && m > 0)
    upward(n, m, (void *)ARRAY(int, (n * m)), (void *)ARRAY(int, (n * n)));
  shrinking(n, m, ARRAY(int, (n * n)), ARRAY(int, (n * m)),
            ARRAY(int, (n * m)));
  samplesFirst(n, m, ARRAY(float, (n * m)), ARRAY(float, (n * n)));
}

int main(void) { FOR_EACH_LENGTH_UP_TO(n, 70) run(n, n * 29 % 71); }
