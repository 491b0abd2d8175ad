// Substitutions and shortest paths: each iteration of the outer
// loop needs those before it.
#include "tests/execution/harness/support.h"

KERNEL void substitute(int n, const float *l, const float *b, float *x) {
  for (int i = 0; i < n; i++) { // vectorized
    float sum = b[i];
    for (int j = 0; j < i; j++)
      sum -= l[i * n + j] * x[j];
    x[i] = sum / l[i * n + i];
  }
}

KERNEL void substituteBack(int n, const float *u, float *x) {
  for (int i = n - 1; i >= 0; i--) {
    for (int j = i + 1; j < n; j++)
      x[i] -= u[i * n + j] * x[j];
    x[i] /= u[i * n + i];
  }
}

KERNEL void substituteRows(int n, int m, const float *l, float *b) {
  for (int i = 0; i < n; i++) {
    for (int k = 0; k < i; k++)
      for (int j = 0; j < m; j++) // vectorized
        b[i * m + j] -= l[i * n + k] * b[k * m + j];
    for (int j = 0; j < m; j++)
      b[i * m + j] /= l[i * n + i];
  }
}

KERNEL void normalEquations(int n, int m, const float *a, const float *x,
                            float *y) {
  for (int i = 0; i < n; i++) { // vectorized
    float dot = 0;
    for (int j = 0; j < m; j++)
      dot += a[i * m + j] * x[j];
    for (int j = 0; j < m; j++)
      y[j] += a[i * m + j] * dot;
  }
}

KERNEL void halfStored(int n, const float *a, const float *x, float *y) {
  for (int i = 0; i < n; i++) { // vectorized
    float dot = 0;
    for (int j = 0; j < i; j++) {
      y[j] += x[i] * a[i * n + j];
      dot += a[i * n + j] * x[j];
    }
    y[i] += x[i] * a[i * n + i] + dot;
  }
}

KERNEL void shortestPaths(int n, unsigned *d) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) // vectorized
        if (d[i * n + k] + d[k * n + j] < d[i * n + j])
          d[i * n + j] = d[i * n + k] + d[k * n + j];
}

KERNEL void subtractPivot(int n, int *x, int pivot) {
  for (int i = n - 1; i >= 0; i--) // vectorized
    x[i] -= x[pivot] + 1;
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 80) {
    int m = n * 29 % 71;
    const float *a = ARRAY_IN(float, (n * n), 1, 2);
    float *x = ARRAY(float, n);
    substitute(n, a, ARRAY(float, n), x);
    substitute(n, a, x, x);
    substituteBack(n, a, ARRAY(float, n));
    substituteRows(n, m, a, ARRAY(float, (n * m)));
    shortestPaths(n, ARRAY(unsigned, (n * n)));
    halfStored(n, a, ARRAY(float, n), ARRAY(float, n));
    normalEquations(n, m, ARRAY(float, (n * m)), ARRAY(float, m),
                    ARRAY(float, m));
  }
  FOR_EACH_LENGTH(n) {
    int *x = ARRAY(int, n + 2);
    subtractPivot(n, x + 1, (int)(nextRandom() % (n + 2)) - 1);
  }
}
