// Matrices that are factored in place, by rows and by pivots.
#include "tests/execution/harness/support.h"

#include <errno.h>
#include <math.h>

KERNEL void cholesky(int n, const float *a, float *l) {
  for (int i = 0; i < n; i++) // vectorized
    for (int j = 0; j <= i; j++) {
      float sum = a[i * n + j];
      for (int k = 0; k < j; k++)
        sum -= l[i * n + k] * l[j * n + k];
      l[i * n + j] = i == j ? sqrtf(sum) : sum / l[j * n + j];
    }
}

KERNEL void luByRows(int n, float a[n][n]) {
  for (int i = 0; i < n; i++) { // vectorized
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++)
        a[i][j] -= a[i][k] * a[k][j];
      a[i][j] /= a[j][j];
    }
    for (int j = i; j < n; j++) // vectorized
      for (int k = 0; k < i; k++)
        a[i][j] -= a[i][k] * a[k][j];
  }
}

KERNEL void eliminate(size_t n, float *a, float *b) {
  for (size_t k = 0; k < n; k++) // vectorized
    for (size_t i = k + 1; i < n; i++) {
      float factor = a[i * n + k] / a[k * n + k];
      for (size_t j = k; j < n; j++) // vectorized
        a[i * n + j] -= factor * a[k * n + j];
      b[i] -= factor * b[k];
    }
}

static float *dominant(int n) {
  float *a = ARRAY_IN(float, (n * n), -1, 1);
  for (int i = 0; i < n; i++)
    a[i * n + i] += n + 1;
  return a;
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 80) {
    float *a = dominant(n);
    cholesky(n, a, ARRAY(float, (n * n)));
    cholesky(n, a, a);
    if (n > 0) {
      // The last pivot is negative.
      a = dominant(n);
      a[n * n - 1] = -1;
      errno = 0;
      cholesky(n, a, a);
      a[n * n - 1] = errno;
      luByRows(n, (void *)dominant(n));
    }
    eliminate(n, dominant(n), ARRAY(float, n));
  }
}
