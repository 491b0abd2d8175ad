// Clamped, mirrored and wrapped indices, and tests for the ends of a row.
#include "tests/execution/harness/support.h"

#include <limits.h>
#include <stdlib.h>

static int clamp(int v, int lo, int hi) {
  return v < lo ? lo : v > hi ? hi : v;
}

KERNEL void clamped(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[clamp(i - 2, 0, n - 1)] - in[clamp(i + 1, 0, n - 1)];
}

KERNEL void shifted(int *out, const int *in, int n, int m, int shift) {
  for (int i = 0; i < n; i++) { // vectorized
    int j = i + shift;
    if (j < 0)
      j = 0;
    if (j >= m)
      j = m - 1;
    out[i] = in[j];
  }
}

KERNEL void padded(short *out, const short *in, size_t n) {
  for (size_t i = 0; i < n; i++) // vectorized
    out[i] = (i > 0 ? in[i - 1] : 0) + (i + 1 < n ? in[i + 1] : 7);
}

KERNEL void downward(int *out, const int *in, int n) {
  for (int i = n - 1; i >= 0; i--) // vectorized
    out[i] = in[i == 0 ? 1 : i - 1] * 3 + in[i == n - 1 ? i : i + 1];
}

KERNEL void periodic(double *out, const double *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[(i + 1) % n] - in[(i - 1 + n) % n];
}

KERNEL unsigned area(const unsigned *x, const unsigned *y, unsigned n) {
  unsigned sum = 0;
  for (unsigned i = 0; i < n; i++) // vectorized
    sum += x[i] * y[(i + 1) % n];
  return sum;
}

KERNEL void ring(int *out, const int *in) {
  for (int i = 0; i < 256; i++) // vectorized
    out[i] = in[(i + 3) & 255] + in[(i + 255) & 255];
}

KERNEL void byPointer(uint8_t *out, const uint8_t *in, const uint8_t *end) {
  for (const uint8_t *p = in; p < end; p++) // vectorized
    *out++ = *p - (p + 1 < end ? p[1] : 0);
}

KERNEL void mirrored(float *out, const float *in, int n, const float *taps,
                     int radius) {
  for (int i = 0; i < n; i++) { // vectorized
    float sum = 0;
    for (int k = -radius; k <= radius; k++) {
      int j = abs(i + k);
      if (j >= n)
        j = 2 * n - 2 - j;
      sum += taps[k + radius] * in[j];
    }
    out[i] = sum;
  }
}

KERNEL void causal(float *out, const float *in, int n, const float *taps,
                   int count, int dilation) {
  for (int i = 0; i < n; i++) { // vectorized
    float sum = 0;
    for (int k = 0; k < count; k++)
      if (i - k * dilation >= 0)
        sum += taps[k] * in[i - k * dilation];
    out[i] = sum;
  }
}

KERNEL void windowed(float *out, const float *in, int n, int radius) {
  for (int i = 0; i < n; i++) { // vectorized
    int first = i - radius < 0 ? 0 : i - radius;
    int last = i + radius > n - 1 ? n - 1 : i + radius;
    float sum = 0;
    for (int j = first; j <= last; j++)
      sum += in[j];
    out[i] = sum / (last - first + 1);
  }
}

KERNEL void nearLimit(int *out, const int *in, int n, unsigned start) {
  for (int i = 0; i < n; i++)
    out[i] = in[start + i < (unsigned)n ? start + i : 0];
}

KERNEL void hugeLimit(int *out, const int *in, long n, long limit) {
  for (long i = 0; i < n; i++)
    out[i] = in[i < limit ? i : 0];
}

int main(void) {
  FOR_EACH_LENGTH(n) clamped(ARRAY(float, n), ARRAY(float, n), n);
  FOR_EACH_OVERLAP(n, lag) {
    float *x = OVERLAPPING(float, n);
    clamped(x + lag, x, n);
  }
  FOR_EACH_LENGTH(n) {
    int m = 1 + nextRandom() % 300;
    shifted(ARRAY(int, n), ARRAY(int, m), n, m, nextRandom() % 200 - 100);
  }
  FOR_EACH_OVERLAP(n, lag) {
    int *x = OVERLAPPING(int, n);
    shifted(x + lag, x, n, n, nextRandom() % 40 - 20);
  }
  FOR_EACH_LENGTH(n) padded(ARRAY(short, n), ARRAY(short, n), n);
  FOR_EACH_OVERLAP(n, lag) {
    short *x = OVERLAPPING(short, n);
    padded(x + lag, x, n);
  }
  FOR_EACH_LENGTH(n) downward(ARRAY(int, n), ARRAY(int, n + (n == 1)), n);
  FOR_EACH_LENGTH(n) periodic(ARRAY(double, n), ARRAY(double, n), n);
  FOR_EACH_LENGTH(n) RECORD(area(ARRAY(unsigned, n), ARRAY(unsigned, n), n));
  FOR_EACH_LENGTH_UP_TO(n, 1) ring(ARRAY(int, 256), ARRAY(int, 256));
  FOR_EACH_LENGTH(n) {
    uint8_t *in = ARRAY(uint8_t, n);
    byPointer(ARRAY(uint8_t, n), in, in + n);
  }
  FOR_EACH_LENGTH(n) {
    int radius = n ? nextRandom() % 9 % n : 0;
    mirrored(ARRAY(float, n), ARRAY(float, n), n, ARRAY(float, 2 * radius + 1),
             radius);
  }
  FOR_EACH_OVERLAP(n, lag) {
    float *x = OVERLAPPING(float, n);
    mirrored(x + lag, x, n, ARRAY_IN(float, 3, 0, 0.3), n > 1);
  }
  FOR_EACH_LENGTH(n) {
    int count = nextRandom() % 9;
    causal(ARRAY(float, n), ARRAY(float, n + 8), n, ARRAY(float, count), count,
           nextRandom() % 6 - 1);
  }
  FOR_EACH_LENGTH(n)
  windowed(ARRAY(float, n), ARRAY(float, n), n, nextRandom() % 9);
  FOR_EACH_LENGTH(n) {
    nearLimit(ARRAY(int, n), ARRAY(int, n), n, -(nextRandom() % 50));
    nearLimit(ARRAY(int, n), ARRAY(int, n), n, INT_MAX - nextRandom() % 50);
    hugeLimit(ARRAY(int, n), ARRAY(int, n), n, n % 2 ? LONG_MAX : LONG_MIN);
    hugeLimit(ARRAY(int, n), ARRAY(int, n), n, n / 2);
  }
}
