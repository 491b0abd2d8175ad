// Nests whose loops may not simply trade places.
#include "tests/execution/harness/support.h"

// The inner loop overwrites what the outer one has read for it.
KERNEL void subtractFirstRow(unsigned *a, int rows, int columns, int ld) {
  for (int j = 0; j < columns; j++) {
    unsigned first = a[j];
    for (int i = 0; i < rows; i++)
      a[i * ld + j] -= first;
  }
}

struct Factors {
  float *restrict b, *restrict c;
};

// Once the triangle is cut, a lane's counter cancels out of a subscript.
KERNEL void multiplyTriangle(struct Factors *f, int n, int m) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) { // vectorized
      for (int k = i + 1; k < n; k++)
        f->b[i * m + j] += f->c[k * m + i] * f->b[k * m + j];
      f->b[i * m + j] *= 0.001f;
    }
}

// The first inner loop becomes one vector, at an address that stays put.
KERNEL void sumAndFade(float *restrict sums, const float *restrict x,
                       float *restrict y, int rows, int n) {
  for (int t = 0; t < rows; t++) {
    for (int j = 0; j < 32; j++) // vectorized
      sums[j] += x[t * 32 + j];
    for (int i = 0; i < n; i++) // vectorized
      y[i] = y[i] * 0.5f + x[t];
  }
}

// The pointer does not start where a step back from its resets would put it.
KERNEL void repeatRows(int *restrict out, const int *in, int rows, int n) {
  const int *row = in;
  for (long t = 0; t < rows; t++) {
    for (int i = 0; i < n; i++) // vectorized
      out[t * n + i] = row[i];
    row = in + (t >> 2);
  }
}

// The loop that reuses a panel keeps storing to one element.
KERNEL void lastDistance(unsigned *restrict out, unsigned *restrict where,
                         const unsigned *a, const unsigned *b, long n, long m,
                         long size) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) {
      unsigned sum = 0;
      for (long k = 0; k < size; k++)
        sum += a[i * size + k] ^ b[j * size + k];
      out[i] = sum;
      where[i] = j;
    }
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 40) {
    lastDistance(ARRAY(unsigned, n), ARRAY(unsigned, n),
                 ARRAY(unsigned, n * 19), ARRAY(unsigned, 7 * 19), n, 7, 19);
  }
  FOR_EACH_LENGTH_UP_TO(n, 100) {
    sumAndFade(ARRAY(float, 32), ARRAY(float, 5 * 32), ARRAY(float, n), 5, n);
    repeatRows(ARRAY(int, 3 * n), ARRAY(int, n), 3, n);
  }
  FOR_EACH_LENGTH_UP_TO(n, 20) {
    struct Factors f = {ARRAY(float, n * 21), ARRAY(float, n * 21)};
    multiplyTriangle(&f, n, 21);
  }
  FOR_EACH_LENGTH_UP_TO(n, 100) {
    subtractFirstRow(ARRAY(unsigned, 40 * (n + 3)), 40, n, n + 3);
  }
}
