// Polynomial hashes, congruential generators, sums of sums and sums of rows.
#include "tests/execution/harness/support.h"

#include <stdlib.h>

KERNEL uint32_t hash(const uint8_t *s, int n) {
  uint32_t h = 17;
  for (int i = 0; i < n; i++) // vectorized
    h = h * 31 + s[i];
  return h;
}

KERNEL uint64_t hashByShifts(const uint8_t *s, size_t n) {
  uint64_t h = 5381;
  while (n--) // vectorized
    h = (h << 5) + h + *s++;
  return h;
}

KERNEL unsigned alternating(const unsigned *x, int n) {
  unsigned sum = 3;
  for (int i = 0; i < n; i++) // vectorized
    sum = x[i] - sum;
  return sum;
}

KERNEL void prefixHashes(uint32_t *h, const uint8_t *s, int n, uint32_t base) {
  for (int i = 1; i < n; i++) // vectorized
    h[i] = h[i - 1] * base + s[i];
}

KERNEL uint32_t noise(float *out, int n, uint32_t seed) {
  for (int i = 0; i < n; i++) { // vectorized
    out[i] = (int)(seed >> 8) * 0x1p-24f;
    seed = seed * 1664525 + 1013904223;
  }
  return seed;
}

KERNEL uint32_t adler(const uint8_t *data, size_t n, size_t most) {
  uint32_t a = 1, b = 0;
  while (n > 0) {
    size_t block = n < most ? n : most;
    n -= block;
    do { // vectorized
      a += *data++;
      b += a;
    } while (--block);
    a %= 65521;
    b %= 65521;
  }
  return b << 16 | a;
}

KERNEL uint64_t sumBefore(const uint32_t *x, int n) {
  uint64_t a = 5, b = 7;
  for (int i = 0; i < n; i++) { // vectorized
    b += a;
    a += x[i];
  }
  return a ^ b;
}

KERNEL unsigned blockDifference(const uint8_t *a, const uint8_t *b, int w,
                                int h) {
  unsigned sum = 9;
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) // vectorized
      sum += abs(a[y * w + x] - b[y * (w + 1) + x]);
  return sum;
}

KERNEL uint64_t squaredError(const uint8_t *a, const uint8_t *b, int n) {
  uint64_t sum = 0;
  for (int i = 0; i < n; i++) // vectorized
    sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

KERNEL void rowTotals(int *totals, const int *a, int w, int h) {
  int sum = 0;
  for (int y = 0; y < h; y++) {
    for (int x = 0; x < w; x++) // vectorized
      sum += a[y * w + x];
    totals[y] = sum;
  }
}

KERNEL void summedAreas(uint32_t *t, const uint8_t *image, int w, int h) {
  for (int y = 1; y <= h; y++) {
    uint32_t sum = 0;
    for (int x = 1; x <= w; x++) { // vectorized
      sum += *image++;
      t[y * (w + 1) + x] = t[(y - 1) * (w + 1) + x] + sum;
    }
  }
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    uint8_t *s = ARRAY(uint8_t, n);
    uint32_t *x = ARRAY(uint32_t, n);
    RECORD(hash(s, n));
    RECORD(hashByShifts(s, n));
    RECORD(alternating(x, n));
    prefixHashes(ARRAY(uint32_t, n), s, n, nextRandom());
    RECORD(noise(ARRAY(float, n), n, nextRandom()));
    RECORD(adler(s, n, 1 + nextRandom() % 400));
    RECORD(sumBefore(x, n));
    RECORD(squaredError(s, ARRAY(uint8_t, n), n));
  }
  FOR_EACH_LENGTH_UP_TO(w, 300) {
    int h = w % 5;
    uint8_t *a = ARRAY(uint8_t, w *h);
    RECORD(blockDifference(a, ARRAY(uint8_t, (w + 1) * h), w, h));
    rowTotals(ARRAY(int, h), ARRAY(int, w *h), w, h);
    summedAreas(ARRAY(uint32_t, (w + 1) * (h + 1)), a, w, h);
  }
}
