// Sums of products of narrow data, with weights on both sides of each limit of
// the instructions that multiply and add pairs.
#include "tests/execution/harness/support.h"

#include <string.h>

KERNEL void bytes(uint16_t *d, const uint8_t *a, const uint8_t *b, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = (64 * a[i] + 64 * b[i]) ^ (64 * a[i] + 65 * b[i]) ^
           (127 * a[i] - 128 * b[i]) ^ (9 - 64 * a[i] - 65 * b[i]) ^
           (129 * a[i] - 2 * b[i]) ^ (254 * a[i] + 3 * b[i]) ^
           (253 * a[i] + 3 * b[i]);
}

KERNEL void blend(uint8_t *d, const uint8_t *a, const uint8_t *b, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = (200 * a[i] + 56 * b[i] + 128) >> 8;
}

KERNEL void neighbours(uint8_t *d, const uint8_t *a, const uint8_t *b, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = (a[2 * i] + b[2 * i + 1] + 3 * b[2 * i] - a[2 * i + 1] + 255) >> 3;
}

KERNEL void triples(short *d, const uint8_t *a, const short *b, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = (a[3 * i + 2] * 5 - a[3 * i + 1] * 7 + a[3 * i] * 100) ^
           (b[3 * i] * 1000 - b[3 * i + 1] * 32768 + b[3 * i + 2]) >> 11;
}

KERNEL void words(short *d, const short *a, const short *b, short g, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    int v = (int)((unsigned)(a[i] * g) + (unsigned)(a[i] * b[i])) >> 14;
    d[i] = v < -32768 ? -32768 : v > 32767 ? 32767 : v;
  }
}

KERNEL void filter(short *restrict d, const short *a, const int8_t *h, int taps,
                   int n) {
  for (int i = 0; i < n; i++) { // vectorized
    int sum = 64;
    for (int k = 0; k < taps; k++)
      sum += a[i + k] * h[k];
    d[i] = sum >> 7;
  }
}

KERNEL void chroma(uint8_t *d, const uint8_t *u, const int8_t *v, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    int x = (9000 - 100 * (u[i] - 128) - 255 * v[i] + (u[i] << 3)) >> 7;
    d[i] = x < 0 ? 0 : x > 255 ? 255 : x;
  }
}

KERNEL void throughFloats(int8_t *d, const int8_t *a, const uint16_t *b,
                          int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = (a[i] * 0.7f > b[i] * 0.001f ? a[i] * b[i] : b[i] - a[i]) >> 5;
}

KERNEL void shifts(uint16_t *d, const uint8_t *a, const uint8_t *b, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = (a[i] + 132) << (b[i] & 15);
}

/* Seeded bytes, or nothing but the ends of the signed and unsigned ranges. */
static void *data(int bytes, int hasEnds) {
  static const uint8_t ends[][2] = {{0, 0}, {255, 255}, {0, 128}, {255, 127}};
  uint8_t *all = (uint8_t *)ARRAY(short, (bytes + 1) / 2);
  for (int i = 0; hasEnds && i < bytes; i += 2)
    memcpy(all + i, ends[nextRandom() >> 8 & 3], 2);
  return all;
}

int main(void) {
  for (int ends = 0; ends < 2; ends++)
    FOR_EACH_LENGTH_UP_TO(n, 270) {
      void *a = data(3 * n, ends), *b = data(6 * n, ends);
      bytes(ARRAY(uint16_t, n), a, b, n);
      blend(ARRAY(uint8_t, n), a, b, n);
      neighbours(ARRAY(uint8_t, n), a, b, n);
      triples(ARRAY(short, n), a, b, n);
      words(ARRAY(short, n), a, b, ends ? -32768 : 9000, n);
      filter(ARRAY(short, n), data(2 * n + 22, ends), data(11, ends), 11, n);
      chroma(ARRAY(uint8_t, n), a, b, n);
      throughFloats(ARRAY(int8_t, n), a, b, n);
      shifts(ARRAY(uint16_t, n), a, b, n);
    }
}
