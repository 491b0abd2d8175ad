// Branches whose arms do like work, and extremes that a whole nest keeps.
#include "tests/execution/harness/support.h"

#include <math.h>

KERNEL void pieces(float *out, const float *x, const float *y, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (x[i] > 30)
      out[i] = 2 + y[i] / x[i];
    else if (x[i] > 0)
      out[i] = x[i] / (y[i] / 3 + x[i] / 7);
    else
      out[i] = sqrtf(-x[i]) / 5 * (y[i] > 0 ? sqrtf(y[i]) : 1);
}

KERNEL size_t toUtf8(uint8_t *out, const uint8_t *in, size_t n) {
  size_t k = 0;
  for (size_t i = 0; i < n; i++) { // vectorized
    uint8_t c = in[i];
    if (c < 0x80) {
      out[k++] = c;
    } else {
      out[k++] = 0xc0 | c >> 6;
      out[k++] = 0x80 | (c & 0x3f);
    }
  }
  return k;
}

struct Box {
  int left, right, top;
  unsigned seen;
};

KERNEL int bounds(const uint16_t *labels, int stride, int width, int height) {
  struct Box box = {width, -1, height, 0};
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) { // vectorized
      uint16_t label = labels[y * stride + x];
      if (label < 3 && x < box.left)
        box.left = x;
      if (label >= 3)
        continue;
      if (x > box.right)
        box.right = x;
      if (y < box.top)
        box.top = y;
      box.seen |= 1u << label;
    }
  return ((box.left * 256 + box.right) * 8 + box.top) * 8 + box.seen;
}

KERNEL void raiseLimit(float *limit, const float *x, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (x[i] >= *limit)
      *limit = x[i];
}

KERNEL void clips(uint8_t *bytes, short *words, int *others, const int *x, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    int v = x[i] >> 1, w = x[i];
    bytes[i] = v & ~255 ? -v >> 31 : v;
    words[i] = (w + 0x8000u) & ~0xffff ? (w >> 31) ^ 0x7fff : w;
    // Only the first of these is a clamp.
    others[i] = ((unsigned)w <= 1023 ? w : w < 0 ? 0 : 1023) +
                (w & ~15 ? ~w >> 31 : w) + (w & ~255 ? (w < -9 ? 0 : 255) : w);
  }
}

KERNEL void updateEither(float *restrict a, float *restrict b, float *restrict c, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    if (a[i] > 0)
      c[i] = a[i] - c[i];
    else
      b[i] += 1;
    a[i] = b[i] + c[i];
  }
}

KERNEL void seldom(float *a, float *b, const float *x, float limit, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (x[i] > limit) {
      a[i] /= x[i] * x[i] + 1;
      b[i] = b[i] / a[i] + x[i];
    }
}

KERNEL int crossings(const int *y, int level, int n) {
  int count = 0;
  for (int i = 0, j = n - 1; i < n; j = i++) // vectorized
    count += (y[i] > level) != (y[j] > level);
  return count;
}

int main(void) {
  FOR_EACH_OVERLAP(n, lag) {
    float *a = OVERLAPPING(float, n);
    seldom(a, a + lag, ARRAY(float, n), 90, n);
  }
  FOR_EACH_LENGTH(n) {
    updateEither(ARRAY(float, n), ARRAY(float, n), ARRAY(float, n), n);
    seldom(ARRAY(float, n), ARRAY(float, n), ARRAY(float, n), n % 3 * 49, n);
    RECORD(crossings(ARRAY(int, n), 7, n));
    int most = n % 2 ? 600 : 70000;
    clips(ARRAY(uint8_t, n), ARRAY(short, n), ARRAY(int, n), ARRAY_IN(int, n, -most, most), n);
    pieces(ARRAY(float, n), ARRAY(float, n), ARRAY(float, n), n);
    RECORD(toUtf8(ARRAY(uint8_t, 2 * n), ARRAY(uint8_t, n), n));
    RECORD(bounds(ARRAY_IN(uint16_t, 3 * (n + 1), 0, 2 * n), n + 1, n, n % 4));
    // No store may be invented: this limit cannot be written.
    static const float highest = 1000;
    raiseLimit((float *)&highest, ARRAY(float, n), n);
    float *limit = ARRAY_IN(float, 1, 0, 0), *x = ARRAY_IN(float, n, -9, -1);
    if (n > 0)
      x[n / 2] = -0.0f;
    raiseLimit(limit, x, n);
  }
}
