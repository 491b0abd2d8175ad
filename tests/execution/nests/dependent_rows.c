// Products whose rows depend on each other.
#include "tests/execution/harness/support.h"

KERNEL void inPlace(int n, int m, const double *a, double *b) {
  for (int i = 0; i < n; i++)     // vectorized
    for (int j = 0; j < m; j++) { // vectorized
      for (int k = i + 1; k < n; k++)
        b[i * m + j] += a[k * n + i] * b[k * m + j];
      b[i * m + j] *= 0.5;
    }
}

KERNEL void solveColumns(int n, int m, const unsigned *a, unsigned *b) {
  for (int j = 0; j < m; j++) // vectorized
    for (int i = 0; i < n; i++) {
      unsigned sum = b[i * m + j];
      for (int k = 0; k < i; k++)
        sum = sum * 3 - a[i * n + k] * b[k * m + j];
      b[i * m + j] = sum;
    }
}

// Each sum starts with the row that was finished last.
KERNEL void solveBackward(int n, int m, const unsigned *a, unsigned *b) {
  for (int i = n - 1; i >= 0; i--)
    for (int j = 0; j < m; j++) // vectorized
      for (int k = i + 1; k < n; k++)
        b[i * m + j] = b[i * m + j] * 3 - a[i * n + k] * b[k * m + j];
}

KERNEL void symmetric(int n, int m, const float *a, const float *b, float *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) { // vectorized
      float sum = 0;
      for (int k = 0; k < i; k++) {
        c[k * m + j] += b[i * m + j] * a[i * n + k];
        sum += b[k * m + j] * a[i * n + k];
      }
      c[i * m + j] = 0.5f * c[i * m + j] + sum;
    }
}

// The columns are not independent, so neither strips nor another order is
// right.
KERNEL void slanted(int n, int m, const unsigned *a, unsigned *b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m - 1; j++)
      for (int k = 0; k < i; k++)
        b[i * m + j] += a[i * n + k] * b[k * m + j + 1];
}

KERNEL void feedback(int n, int m, const unsigned *a, unsigned *c) {
  for (int k = 0; k < n; k++)
    for (int i = 1; i < n; i++)
      for (int j = 0; j < m; j++)
        c[i * m + j] += a[k * n + i] * c[(i - 1) * m + j];
}

static void run(int n, int m) {
  inPlace(n, m, ARRAY(double, (n * n)), ARRAY(double, (n * m)));
  symmetric(n, m, ARRAY(float, (n * n)), ARRAY(float, (n * m)),
            ARRAY(float, (n * m)));
  const unsigned *a = ARRAY(unsigned, (n * n));
  solveColumns(n, m, a, ARRAY(unsigned, (n * m)));
  solveBackward(n, m, a, ARRAY(unsigned, (n * m)));
  slanted(n, m, a, ARRAY(unsigned, (n * m)));
  feedback(n, m, a, ARRAY(unsigned, (n * m)));
  unsigned *both = ARRAY(unsigned, (n * n));
  solveColumns(n, n, both, both);
}

int main(void) { FOR_EACH_LENGTH_UP_TO(n, 70) run(n, n * 29 % 71); }
