// Quotients of small integers, for every dividend at which one could round.
#include "tests/execution/harness/support.h"

KERNEL void byConstants(uint16_t *d, const uint16_t *a, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    int x = a[i], below = x < 65152 ? x : 65152;
    d[i] = below / 255 + x / 255 + (x >> 1) / 3 + (x >> 4) / 9 + below / 7 +
           (x & 255) / 10 + (x >> 2) / 25 + below / 257 + (x >> 3) / 1000u;
  }
}

KERNEL void byInvariant(int *d, const int *a, short divisor, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = (a[i] & 0xfffff) / divisor + (a[i] & 0xffff) % divisor;
}

KERNEL void byShared(uint32_t *d, const uint8_t *a, const uint8_t *b, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = b[i] ? (a[i] * 255u + b[i] / 2) / b[i] << 8 | a[i] % b[i] : 0;
}

KERNEL void withSigns(int *d, const short *a, const int8_t *b, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = a[i] / (b[i] | 1) * 256 + a[i] % (b[i] | 1);
}

enum { All = 1 << 16 };
static uint16_t words[All], narrow[All];
static uint8_t low[All], high[All];
static int wide[All], nearLimit[All];

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 140) {
    byConstants(ARRAY(uint16_t, n), ARRAY(uint16_t, n), n);
    byInvariant(ARRAY(int, n), ARRAY(int, n), n - 70 ? n - 70 : 1, n);
    byShared(ARRAY(uint32_t, n), ARRAY(uint8_t, n), ARRAY(uint8_t, n), n);
    withSigns(ARRAY(int, n), ARRAY(short, n), ARRAY(int8_t, n), n);
  }
  for (int i = 0; i < All; i++) {
    words[i] = i;
    low[i] = i;
    high[i] = i >> 8;
    nearLimit[i] = 0xfffff - i;
  }
  FOR_EACH_LENGTH_UP_TO(n, 0) {
    byConstants(narrow, words, All);
    RECORD(hashBytes(0, narrow, sizeof narrow));
    byShared((uint32_t *)wide, low, high, All);
    RECORD(hashBytes(0, wide, sizeof wide));
    static const short divisors[] = {1, 3, -7, 41, 255, 32767};
    for (int k = 0; k < 6; k++) {
      byInvariant(wide, nearLimit, divisors[k], All);
      RECORD(hashBytes(0, wide, sizeof wide));
    }
  }
}
