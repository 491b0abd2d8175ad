// Converts IEEE half-precision weights to single precision.
#include <stdint.h>

typedef union {
  uint32_t u;
  float f;
} bits32;

static float half_to_float(uint16_t h) {
  uint32_t exponent = (h >> 10) & 0x1f, mantissa = h & 0x3ff;
  bits32 v;
  if (exponent == 0)
    v.f = (float)mantissa * 0x1p-24f;
  else if (exponent == 31)
    v.u = 0x7f800000u | mantissa << 13;
  else
    v.u = (exponent + 112) << 23 | mantissa << 13;
  v.u |= (uint32_t)(h & 0x8000) << 16;
  return v.f;
}

void widen_half_floats(const uint16_t *src, float *dst, long count) {
  for (const uint16_t *end = src + count; src < end; src++)
    *dst++ = half_to_float(*src);
}

#ifdef SETUP
SETUP(widen_half_floats, 64, 4096, 16000000) {
  uint16_t *src = RANDOM(n, uint16_t, 0, 65535);
  for (int i = 0; i < n; i++)
    src[i] &= 0xbfff; // magnitudes below 2
  float *dst = ZEROS(n, float);
  REPEAT widen_half_floats(src, dst, n);
}
#endif
