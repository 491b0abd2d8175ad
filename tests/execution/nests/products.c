// Matrix products in every loop order and layout, in strips and register tiles.
#include "tests/execution/harness/support.h"

KERNEL void ijk(int m, int n, int k, const float *a, const float *b, float *c) {
  for (int i = 0; i < m; i++)     // vectorized
    for (int j = 0; j < n; j++) { // vectorized
      float sum = 0;
      for (int p = 0; p < k; p++)
        sum += a[i * k + p] * b[p * n + j];
      c[i * n + j] = sum > 0 ? sum : 0;
    }
}

KERNEL void scaledIkj(size_t m, size_t n, size_t k, const double *a,
                      const double *b, double *c, size_t ldc) {
  for (size_t i = 0; i < m; i++) {
    for (size_t j = 0; j < n; j++) // vectorized
      c[i * ldc + j] *= 0.5;
    for (size_t p = 0; p < k; p++) {
      double scaled = 3 * a[i * k + p];
      for (size_t j = 0; j < n; j++) // vectorized
        c[i * ldc + j] += scaled * b[p * n + j];
    }
    c[i * ldc + n] = 1;
  }
}

KERNEL void kji(int m, int n, int k, float a[m][k], float b[k][n],
                float c[m][n]) {
  for (int p = 0; p < k; p++)
    for (int j = 0; j < n; j++)
      for (int i = 0; i < m; i++)
        c[i][j] += a[i][p] * b[p][j];
}

KERNEL void transposed(int m, int n, int k, const float *a, const float *b,
                       float *c) {
  for (int i = m - 1; i >= 0; i--, c += n)
    for (int j = 0; j < n; j++) { // vectorized
      const float *x = a + i * k, *y = b + j * k;
      for (int p = k; p-- > 0;)
        c[j] += *x++ * *y++;
    }
}

KERNEL void minPlus(unsigned m, unsigned n, unsigned k, const int *a,
                    const int *b, int *c) {
  for (unsigned i = 0; i < m; i++)
    for (unsigned p = 0; p < k; p++)
      for (unsigned j = 0; j < n; j++) // vectorized
        if (a[i * k + p] + b[p * n + j] < c[i * n + j])
          c[i * n + j] = a[i * k + p] + b[p * n + j];
}

KERNEL void bytes(int m, int n, int k, const uint8_t *a, const int8_t *b,
                  int *c) {
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) { // vectorized
      int sum = 0;
      for (int p = 0; p < k; p++)
        sum += a[i * k + p] * b[p * n + j];
      c[i * n + j] = sum;
    }
}

KERNEL void nearest(int m, int n, int k, const float *points,
                    const float *centres, int *label) {
  for (int i = 0; i < m; i++) { // vectorized
    float least = 1e30f;
    int best = -1;
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int p = 0; p < k; p++)
        sum += points[i * k + p] * centres[j * k + p];
      if (sum < least)
        least = sum, best = j;
    }
    label[i] = best;
  }
}

// Sizes on both sides of a tile's rows, a strip and the least work for packing.
static const int shapes[][3] = {{0, 70, 20}, {9, 0, 20},  {9, 70, 0},
                                {1, 65, 33}, {5, 64, 40}, {6, 63, 31},
                                {7, 65, 19}, {8, 128, 9}, {13, 131, 17},
                                {70, 9, 35}, {9, 17, 70}, {3, 3, 3}};

int main(void) {
  FOR_EACH_LENGTH_UP_TO(shape, sizeof shapes / sizeof *shapes - 1) {
    int m = shapes[shape][0], n = shapes[shape][1], k = shapes[shape][2];
    float *a = ARRAY(float, m * k), *b = ARRAY(float, k * n);
    float *c = ARRAY(float, m * n);
    ijk(m, n, k, a, b, c);
    transposed(m, n, k, a, b, c);
    if (n > 0 && k > 0 && m > 0)
      kji(m, n, k, (void *)a, (void *)b, (void *)c);
    nearest(m, n, k, a, b, ARRAY(int, m));
  }
  FOR_EACH_LENGTH_UP_TO(shape, sizeof shapes / sizeof *shapes - 1) {
    int m = shapes[shape][0], n = shapes[shape][1], k = shapes[shape][2];
    scaledIkj(m, n, k, ARRAY(double, m * k), ARRAY(double, k * n),
              ARRAY(double, m * (n + 1)), n + 1);
    int *c = ARRAY(int, m * n);
    minPlus(m, n, k, ARRAY(int, m * k), ARRAY(int, k * n), c);
    RECORD(hashBytes(0, c, sizeof *c * m * n));
    bytes(m, n, k, ARRAY(uint8_t, m * k), ARRAY(int8_t, k * n), c);
  }
  // The result is one of the operands.
  FOR_EACH_LENGTH_UP_TO(n, 26) {
    float *a = ARRAY_IN(float, n * n, -0.1, 0.1);
    float *b = ARRAY_IN(float, n * n, -0.1, 0.1);
    ijk(n, n, n, a, b, b);
    transposed(n, n, n, a, b, a);
  }
}
