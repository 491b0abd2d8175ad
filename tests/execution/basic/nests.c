// Inner loops at depth: leading dimensions, row pointers and swapped buffers.
#include "tests/execution/harness/support.h"

KERNEL void addBlock(unsigned *out, const unsigned *in, int rows, int columns,
                     int ld) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) // vectorized
      out[i * ld + j] += in[i * ld + j];
}

KERNEL void addRowAbove(unsigned *x, int rows, int columns, int ld) {
  for (int i = 1; i < rows; i++)
    for (int j = 0; j < columns; j++) // vectorized
      x[i * ld + j] += x[(i - 1) * ld + j];
}

KERNEL void laplace(int n, float (*out)[n], float (*in)[n]) {
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++) // vectorized
      out[i][j] = in[i - 1][j] + in[i + 1][j] + in[i][j - 1] + in[i][j + 1];
}

KERNEL void triangle(unsigned *x, int n) {
  for (int i = 0; i < n; i++)
    for (int j = i; j < n; j++) // vectorized
      x[i * n + j] += x[j * n + i];
}

KERNEL void multiply(float *c, const float *a, const float *b, int n) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++) // vectorized
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}

KERNEL void rowSums(int *sums, const uint8_t *in, int rows, int columns) {
  for (int i = 0; i < rows; i++) {
    int total = 0;
    for (int j = 0; j < columns; j++) // vectorized
      total += *in++;
    sums[i] = total;
  }
}

KERNEL void chainRows(unsigned **rows, int count, int columns) {
  for (int i = 1; i < count; i++)
    for (int j = 0; j < columns; j++) // vectorized
      rows[i][j] += rows[i - 1][j];
}

KERNEL void diffuse(float *now, float *next, int steps, int n) {
  for (int step = 0; step < steps; step++) {
    for (int i = 1; i < n - 1; i++) // vectorized
      next[i] = 0.5f * (now[i - 1] + now[i + 1]);
    float *old = now;
    now = next;
    next = old;
  }
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 140) {
    int ld = n + n % 4, size = 2 * ld + n;
    addBlock(ARRAY(unsigned, size), ARRAY(unsigned, size), 3, n, ld);
    rowSums(ARRAY(int, 3), ARRAY(uint8_t, 3 * n), 3, n);
    diffuse(ARRAY(float, n), ARRAY(float, n), 3, n);
  }
  FOR_EACH_LENGTH_UP_TO(n, 40) {
    int side = n + 1, size = side * side;
    laplace(side, (void *)ARRAY(float, size), (void *)ARRAY(float, size));
    triangle(ARRAY(unsigned, size), side);
    multiply(ARRAY(float, size), ARRAY(float, size), ARRAY(float, size), side);
  }
  // Rows that overlap or run backwards, and only the last pair that overlaps.
  FOR_EACH_OVERLAP(n, lag) {
    addRowAbove(OVERLAPPING(unsigned, n), 2, n, lag);
    unsigned *x = OVERLAPPING(unsigned, n);
    chainRows((unsigned *[]){ARRAY(unsigned, n), x, x + lag}, 3, n);
  }
}
