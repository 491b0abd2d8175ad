// Pixel and sample arithmetic that C spells in `int`, and lanes do in less.
#include "tests/execution/harness/support.h"

#include <stdlib.h>

static int clamp(int v, int low, int high) {
  return v < low ? low : v > high ? high : v;
}

KERNEL void blend(uint8_t *d, const uint8_t *s, const uint8_t *alpha, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = (s[i] * alpha[i] + d[i] * (255 - alpha[i]) + 127) / 255;
}

KERNEL void fade(uint8_t *d, const uint8_t *s, int t, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = (d[i] * 255 + (s[i] - d[i]) * t) / 255;
}

KERNEL void contrast(uint8_t *d, const uint8_t *s, int gain, int offset,
                     int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = clamp(((s[i] - 128) * gain >> 8) + 128 + offset, 0, 255);
}

KERNEL void mix(short *d, const short *s, short volume, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = clamp(d[i] + (s[i] * volume >> 15), -32768, 32767);
}

KERNEL void products(short *restrict d, const short *a, const short *b, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = ((a[i] * b[i] + 0x4000) >> 15) ^ (a[i] * b[i] >> 12) ^
           (a[i] * -77 >> 18) ^ (((a[i] >> 4) * b[i] + 2048) >> 12);
}

KERNEL void unsignedProducts(uint16_t *d, const uint16_t *a, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = ((unsigned)a[i] * d[i] >> 16) + ((unsigned)a[i] * d[i] >> 9) +
           (a[i] * 20000 >> 20) + ((a[i] & 255) * d[i] >> 10);
}

KERNEL void saturate(int8_t *restrict s8, uint8_t *restrict u8,
                     int16_t *restrict s16, uint16_t *restrict u16,
                     const int *x, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    s8[i] = clamp(x[i] >> 9, -128, 127);
    u8[i] = clamp(x[i] >> 8, 0, 255);
    s16[i] = clamp(x[i], -32768, 32767);
    u16[i] = clamp(x[i], 0, 65535);
  }
}

KERNEL void gray(uint8_t *d, const uint8_t *rgb, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

KERNEL void weighTriples(int *d, const int8_t *a, const short *b, int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = 70000 * a[3 * i] + a[3 * i + 2] * b[3 * i] - b[3 * i + 1] * 5 +
           b[3 * i + 2];
}

KERNEL void compare(uint8_t *d, const uint8_t *a, const short *b, int t,
                    int n) {
  for (int i = 0; i < n; i++) // vectorized
    d[i] = (a[i] > t) | (a[i] <= t - 3) << 1 | (t + 1 == a[i]) << 2 |
           (b[i] != t) << 3 | (t + 5 > b[i]) << 4 | (abs(b[i]) >= t) << 5 |
           (a[i] < t + 9u) << 6;
}

int main(void) {
  static const int parameters[] = {0,      1,      77,    255,   256,   257,
                                   -1,     -300,   8191,  8192,  -8192, 32767,
                                   -32767, -32768, 32768, 65536, -70000};
  FOR_EACH_LENGTH(n) {
    int p = parameters[nextRandom() % 17], q = parameters[nextRandom() % 17];
    uint8_t *bytes = ARRAY(uint8_t, n);
    short *words = ARRAY(short, n);
    if (n > 0)
      words[n / 2] = -32768;
    blend(ARRAY(uint8_t, n), bytes, ARRAY(uint8_t, n), n);
    fade(ARRAY(uint8_t, n), bytes, p, n);
    contrast(ARRAY(uint8_t, n), bytes, p, q, n);
    mix(ARRAY(short, n), words, p, n);
    products(ARRAY(short, n), words, n % 2 ? words : ARRAY(short, n), n);
    unsignedProducts(ARRAY(uint16_t, n), ARRAY(uint16_t, n), n);
    compare(ARRAY(uint8_t, n), bytes, words, p, n);
  }
  FOR_EACH_LENGTH(n) {
    saturate(ARRAY(int8_t, n), ARRAY(uint8_t, n), ARRAY(int16_t, n),
             ARRAY(uint16_t, n), ARRAY_IN(int, n, -90000, 90000), n);
    gray(ARRAY(uint8_t, n), ARRAY(uint8_t, 3 * n), n);
    weighTriples(ARRAY(int, n), ARRAY(int8_t, 3 * n), ARRAY(short, 3 * n), n);
  }
}
