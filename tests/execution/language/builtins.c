// The exact functions of libm, and the builtins for bits.
#include "tests/execution/harness/support.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

KERNEL void bits(uint32_t *a, uint64_t *b, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    uint32_t x = a[i];
    uint64_t y = b[i];
    a[i] = __builtin_popcount(x) + __builtin_clzll(y | 1) * 3 +
           __builtin_ctz(x | 256) * 5 + __builtin_parityl(y) * 7 +
           __builtin_ffs(x & 0x70) * 11 + __builtin_bswap16(x) +
           __builtin_rotateleft32(x, y) + __builtin_rotateright8(x, y);
    b[i] = __builtin_bswap64(y) + __builtin_rotateright64(y, x) +
           abs((int16_t)x) + labs((int32_t)y) + __builtin_expect(x > 5, 1);
  }
}

KERNEL void rounding(float *f, double *d, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    float x = truncf(f[i] * 2) / 2;
    f[i] = floorf(x) + ceilf(x) * 3 + roundf(x) * 5 + rintf(x) * 7 +
           fminf(x, 3) + fmaf(f[i], f[i], x);
    d[i] = copysign(nearbyint(d[i]), x) + fmax(fabs(d[i]), 50) + round(d[i]);
  }
}

KERNEL void classes(int *out, const uint32_t *bits, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    union {
      uint32_t bits;
      float real;
    } word = {bits[i] & 1 ? bits[i] : bits[i] & 0x80000002 | 0x7f800000};
    float x = word.real;
    out[i] = !!isnan(x) + 2 * isinf(x) + 8 * !!isfinite(x) +
             16 * !!isnormal(x) + 32 * !!signbit(x) + 64 * isless(x, 1.0f) +
             128 * isunordered(x, 1.0f) + 256 * (x < INFINITY);
  }
}

KERNEL void roots(float *f, int n) {
  for (int i = 0; i < n; i++) // vectorized
    f[i] = sqrtf(f[i]);
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    bits(ARRAY(uint32_t, n), ARRAY(uint64_t, n), n);
    rounding(ARRAY(float, n), ARRAY(double, n), n);
    classes(ARRAY(int, n), ARRAY(uint32_t, n), n);
    errno = 0;
    roots(ARRAY_IN(float, n, -1, 100), n);
    RECORD(errno);
  }
}
