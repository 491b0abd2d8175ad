// Loops that are unrolled by hand, and rows that follow each other.
#include "tests/execution/harness/support.h"

#include <stdlib.h>

KERNEL void unrolled(float *y, const float *x, float a, int n) {
  int i = 0;
  for (; i + 4 <= n; i += 4) { // vectorized
    y[i] += a * x[i];
    y[i + 1] += a * x[i + 1];
    y[i + 2] += a * x[i + 2];
    y[i + 3] += a * x[i + 3];
  }
  for (; i < n; i++)
    y[i] += a * x[i];
}

KERNEL void loadsFirst(int *out, const int *in, size_t n) {
  for (; n >= 3; n -= 3, in += 3, out += 3) { // vectorized
    int a = in[0], b = in[1], c = in[2];
    out[2] = c * 5;
    out[0] = a * 5;
    out[1] = b * 5;
  }
}

typedef struct {
  uint8_t r, g, b, a;
} Pixel;

static uint8_t saturate(int v) { return v > 255 ? 255 : v; }

KERNEL void brighten(Pixel *out, const Pixel *in, int n, uint8_t by) {
  for (int i = n - 1; i >= 0; i--) { // vectorized
    out[i].r = saturate(in[i].r + by);
    out[i].g = saturate(in[i].g + by);
    out[i].b = saturate(in[i].b + by);
    out[i].a = saturate(in[i].a + by);
  }
}

KERNEL void downward(uint8_t *out, const uint8_t *in, int pairs) {
  while (pairs-- > 0) { // vectorized
    out[2 * pairs] = in[2 * pairs] + 1;
    out[2 * pairs + 1] = in[2 * pairs + 1] + 1;
  }
}

KERNEL void differences(short *out, const short *in, int pairs) {
  for (int i = 0; i < pairs; i++) { // vectorized
    if (in[2 * i] > 0)
      out[2 * i] = in[2 * i + 1] - in[2 * i];
    if (in[2 * i + 1] > 0)
      out[2 * i + 1] = in[2 * i + 2] - in[2 * i + 1];
  }
}

KERNEL void unlike(float *x, const float *y, int pairs) {
  for (int i = 0; i < pairs; i++) { // vectorized
    x[2 * i] = y[2 * i + 1] * 2;
    x[2 * i + 1] = y[2 * i] * 2;
  }
}

KERNEL void unrolledRows(int *out, const int *in, int w, int h) {
  for (int y = 0; y < h; y++, out += w, in += w) {
    int x = 0;
    for (; x < w - 1; x += 2) { // vectorized
      out[x] = in[x] + y;
      out[x + 1] = in[x + 1] + y;
    }
    for (; x < w; x++)
      out[x] = in[x] + y;
  }
}

KERNEL int distance(const uint8_t *a, const uint8_t *b, int n) {
  int sum = 0;
  for (int i = 0; i + 4 <= n; i += 4) { // vectorized
    sum += abs(a[i] - b[i]) + abs(a[i + 2] - b[i + 2]);
    sum += abs(a[i + 1] - b[i + 1]) + abs(a[i + 3] - b[i + 3]);
  }
  return sum;
}

KERNEL unsigned copyAndSum(unsigned *out, const unsigned *in, int pairs) {
  unsigned sum = 1;
  for (; pairs > 0; pairs--, in += 2) { // vectorized
    *out++ = in[0];
    *out++ = in[1];
    sum += in[0] + in[1];
  }
  return sum;
}

KERNEL void smooth(uint8_t *out, const uint8_t *in, int w, int channels) {
  for (int x = 0; x < w; x++)            // vectorized
    for (int c = 0; c < channels; c++) { // vectorized
      int sum = 0;
      for (int k = 0; k < 4; k++)
        sum += in[(x + k) * channels + c];
      out[x * channels + c] = sum / 4;
    }
}

KERNEL void dense(float *out, const float *in, int w, int h) {
  for (int y = 0; y < h; y++)   // vectorized
    for (int x = 0; x < w; x++) // vectorized
      out[y * w + x] = in[y * w + x] + 1;
}

KERNEL void pitched(uint8_t *out, int outPitch, const uint8_t *in, int inPitch,
                    int w, int h) {
  for (int y = 0; y < h; y++)   // vectorized
    for (int x = 0; x < w; x++) // vectorized
      for (int c = 0; c < 3; c++)
        out[y * outPitch + 3 * x + c] = ~in[y * inPitch + 3 * x + c];
}

KERNEL int total(const short *x, size_t rows, size_t columns) {
  int sum = 0;
  for (size_t i = 0; i < rows; i++)      // vectorized
    for (size_t j = 0; j < columns; j++) // vectorized
      sum += x[i * columns + j];
  return sum;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    unrolled(ARRAY(float, n), ARRAY(float, n), 3, n);
    loadsFirst(ARRAY(int, n), ARRAY(int, n), n);
    brighten(ARRAY(Pixel, n), ARRAY(Pixel, n), n, 70);
  }
  FOR_EACH_LENGTH(n) {
    differences(ARRAY(short, 2 * n), ARRAY(short, 2 * n + 1), n);
    unlike(ARRAY(float, 2 * n), ARRAY(float, 2 * n), n);
  }
  FOR_EACH_LENGTH(n) {
    RECORD(distance(ARRAY(uint8_t, n), ARRAY(uint8_t, n), n));
    RECORD(copyAndSum(ARRAY(unsigned, 2 * n), ARRAY(unsigned, 2 * n), n));
    int channels = n % 5;
    smooth(ARRAY(uint8_t, n * channels), ARRAY(uint8_t, (n + 3) * channels), n,
           channels);
  }
  FOR_EACH_OVERLAP(n, lag) {
    unsigned *x = OVERLAPPING(unsigned, n);
    RECORD(copyAndSum(x + lag, x, n / 2));
    uint8_t *bytes = OVERLAPPING(uint8_t, n + 9);
    smooth(bytes + lag, bytes, n / 3, 3);
  }
  FOR_EACH_OVERLAP(n, lag) {
    float *x = OVERLAPPING(float, n);
    unrolled(x + lag, x, 0.5f, n);
    dense(x + lag, x, n / 3, 3);
    unsigned *y = OVERLAPPING(unsigned, n);
    for (int i = -MaxLag; i < n + MaxLag; i++)
      y[i] %= 3;
    loadsFirst((int *)y + lag, (int *)y, n < 30 ? n : 30);
    Pixel *pixels = OVERLAPPING(Pixel, n);
    brighten(pixels + lag, pixels, n, 1);
    uint8_t *bytes = OVERLAPPING(uint8_t, n);
    downward(bytes + lag, bytes, n / 2);
    short *z = OVERLAPPING(short, n + 1);
    differences(z + lag, z, n / 2);
  }
  FOR_EACH_LENGTH_UP_TO(w, 200) {
    int h = nextRandom() % 7, n = w * h, gap = nextRandom() % 2;
    unrolledRows(ARRAY(int, n), ARRAY(int, n), w, h);
    dense(ARRAY(float, n), ARRAY(float, n), w, h);
    dense(NULL, NULL, -w, -h);
    pitched(ARRAY(uint8_t, 3 * n), 3 * w, ARRAY(uint8_t, 3 * n + gap * h),
            3 * w + gap, w, h);
    RECORD(total(ARRAY(short, n), h, w));
  }
}
