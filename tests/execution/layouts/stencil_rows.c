// Neighbouring loads of one row, which wide vectors cut from each other.
#include "tests/execution/harness/support.h"

KERNEL void smooth(float *out, const float *in, int n) {
  for (int i = 2; i < n - 2; i++) // vectorized
    out[i] = in[i - 2] + 2 * in[i - 1] - in[i] + 3 * in[i + 1] + in[i + 2];
}

KERNEL void farApart(long *out, const long *in, size_t n) {
  for (size_t i = 0; i + 9 < n; i++) // vectorized
    *out++ = (in[i + 8] - in[i]) ^ in[i + 3] ^ in[i + 9];
}

KERNEL void betweenStores(int *sums, int *differences, const int *x, int n) {
  while (--n > 1) { // vectorized
    sums[n] = (x[n] + x[n - 1] + x[n - 2]) / 3;
    differences[n] = (x[n - 2] - x[n]) / 2;
  }
}

KERNEL void halveRate(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[2 * i] - in[2 * i + 1] + in[2 * i + 2] * in[2 * i + 3] +
             in[2 * i + 6] / in[2 * i + 7];
}

KERNEL void filter(float *out, const float *in, const float *taps, int count,
                   int n) {
  for (int i = 0; i < n; i++) { // vectorized
    out[i] = 0;
    for (int k = 0; k < count; k++)
      out[i] += taps[k] * in[i + count - 1 - k];
  }
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    halveRate(ARRAY(float, n), ARRAY(float, 2 * n + 6), n);
    int count = n % 11 + 1;
    filter(ARRAY(float, n), ARRAY(float, n + count - 1), ARRAY(float, count), count, n);
    smooth(ARRAY(float, n), ARRAY(float, n), n);
    farApart(ARRAY(long, n), ARRAY(long, n), n);
    betweenStores(ARRAY(int, n), ARRAY(int, n), ARRAY(int, n), n);
  }
  FOR_EACH_OVERLAP(n, lag) {
    int *x = OVERLAPPING(int, n);
    betweenStores(x + lag, ARRAY(int, n), x, n);
  }
}
