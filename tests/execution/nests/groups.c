// Subscripts that divide by a size, and pointers that an outer loop sets anew.
#include "tests/execution/harness/support.h"

#include <math.h>

KERNEL void scaleGroups(float *out, const int8_t *in, const float *scale,
                        int size, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[i] * scale[i / size];
}

KERNEL void scaleFrom(float *out, const float *scale, long start, long size,
                      long n) {
  for (long i = start; i < start + n; i++) // vectorized
    *out++ *= scale[i / size];
}

KERNEL void scaleBlocks(float *out, const float *scale, unsigned n) {
  for (unsigned i = 0; i != n; ++i) // vectorized
    out[i] -= scale[i >> 5];
}

KERNEL void unpad(int *out, const int *in, int width, int stride, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[i / width * stride + i % width] + 1;
}

KERNEL void sumGroups(int *sums, const int *in, int size, int n) {
  for (int i = 0; i < n; i++) // vectorized
    sums[i / size] += in[i] & 15;
}

KERNEL void shrink(int *out, const int *in, int by, int shift, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[(3 * i - 7) / by] - in[i >> shift] / 2;
}

KERNEL void multiplyGroups(float *out, const int8_t *x, const int8_t *w,
                           const float *scale, int size, int first, int columns,
                           int rows) {
  for (int i = 0; i < rows; i++) {
    float sum = 0;
    for (int j = 0; j <= columns - size; j += size) {
      int group = 0;
      for (int k = 0; k < size; k++) // vectorized
        group += x[j + k] * w[i * columns + j + k];
      sum += group * scale[(first + i * columns + j) / size] +
             (first + j) % size;
    }
    out[i] = sum;
  }
}

KERNEL void multiplyRow(float *out, const float *a, const float *b,
                        uint32_t depth, uint32_t columns) {
  const float *down = b;
  uint32_t left = columns;
  do { // vectorized
    float sum = 0;
    const float *along = a;
    for (uint32_t k = depth; k > 0; k--, down += columns)
      sum += *along++ * *down;
    *out++ = sum;
    left--;
    down = b + (columns - left);
  } while (left > 0);
}

KERNEL void sumRows(float *out, const float *in, int stride, int skip, int n) {
  const float *row = in, *late = in + skip;
  for (int y = 0; y < 3; y++) {
    for (int x = 0; x < n; x++) // vectorized
      out[y * n + x] = *row++ + *late++;
    row = late = in + (y + 1) * stride;
  }
}

// One step before the first row, this formula does not give `in`.
KERNEL void repeatRows(float *out, const float *in, long rows, long n) {
  const float *row = in;
  for (long y = 0; y < rows; y++) {
    for (long x = 0; x < n; x++) // vectorized
      out[y * n + x] = row[x] * 2;
    row = in + (y >> 2) * n;
  }
}

KERNEL void multiplyFour(float *out, const float *a, const float *b, int depth,
                         int n) {
  const int rows = 4;
  for (int i = 0; i < n; i++) { // vectorized
    float sums[rows][1];
    for (int r = 0; r < rows; r++)
      sums[r][0] = sizeof sums;
    for (int k = 0; k < depth; k++)
      for (int r = 0; r < rows; r++)
        sums[r][0] += a[r * depth + k] * b[k * n + i];
    for (int r = 0; r < rows; r++)
      out[r * n + i] = sums[r][0];
  }
}

KERNEL void normalize(float *x, const float *variance, int rows, int n) {
  for (int r = 0; r < rows; r++)
    for (int i = 0; i < n; i++) // vectorized
      x[r * n + i] /= sqrtf(fabsf(variance[r]) + 1);
}

KERNEL void square(double *out, const float *in, float mean, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = pow(in[i] - mean, 2);
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 600) {
    int size = 1 + nextRandom() % 70, groups = (n + size - 1) / size;
    scaleGroups(ARRAY(float, n), ARRAY(int8_t, n), ARRAY(float, groups), size,
                n);
    scaleGroups(ARRAY(float, n), ARRAY(int8_t, n),
                ARRAY(float, groups + 1) + groups, -size, n);
    scaleFrom(ARRAY(float, n), ARRAY(float, n + 200) + 100, n % 150 - 50, size,
              n);
    scaleBlocks(ARRAY(float, n), ARRAY(float, (n + 31) / 32), n);
    unpad(ARRAY(int, n), ARRAY(int, groups * (size + 3)), size, size + 3, n);
    sumGroups(ARRAY(int, groups), ARRAY(int, n), size, n);
    multiplyGroups(ARRAY(float, 5), ARRAY(int8_t, n), ARRAY(int8_t, 5 * n),
                   ARRAY(float, 5 * n + 200) + 50, n % 2 ? size : 32 << size % 3,
                   n % 90 - 30, n, 5);
    multiplyRow(ARRAY(float, n + 1), ARRAY(float, 5), ARRAY(float, 5 * n + 5),
                5, n + 1);
    sumRows(ARRAY(float, 3 * n), ARRAY(float, 3 * n + 4), n + 2, n % 2, n);
    repeatRows(ARRAY(float, 3 * n), ARRAY(float, n), 3, n);
    multiplyFour(ARRAY(float, 4 * n), ARRAY(float, 12), ARRAY(float, 3 * n), 3,
                 n);
    normalize(ARRAY(float, 3 * n), ARRAY(float, n ? 3 : 0), 3, n);
    square(ARRAY(double, n), ARRAY_IN(float, n, -1e38, 1e38), 0.25f, n);
  }
  FOR_EACH_OVERLAP(n, lag) {
    float *x = OVERLAPPING(float, n);
    scaleGroups(x + lag, ARRAY_IN(int8_t, n, -1, 1), x, 16, n);
    scaleBlocks(x + lag, x, n);
    normalize(x + lag, x, 2, n / 2);
    multiplyRow(x + lag, ARRAY_IN(float, 1, -1, 1), x, 1, n ? n : 1);
    int *k = OVERLAPPING(int, n);
    unpad(k + lag, k, 17, 16, n);
    sumGroups(k + lag, k, 20, n);
    shrink(k + lag, k, 3 + n % 3, n % 4, n);
  }
}
