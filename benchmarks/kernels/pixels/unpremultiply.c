// Divides the colours of packed ARGB pixels by their alpha.
#include <stdint.h>

static inline uint32_t restore(uint32_t channel, uint32_t alpha) {
  uint32_t v = (channel * 255 + alpha / 2) / alpha;
  return v > 255 ? 255 : v;
}

void unpremultiply(uint32_t *dst, const uint32_t *src, int count) {
  for (int i = 0; i < count; ++i) {
    uint32_t p = src[i], a = p >> 24;
    if (a == 0) {
      dst[i] = 0;
      continue;
    }
    uint32_t r = restore((p >> 16) & 0xff, a);
    uint32_t g = restore((p >> 8) & 0xff, a);
    uint32_t b = restore(p & 0xff, a);
    dst[i] = a << 24 | r << 16 | g << 8 | b;
  }
}

#ifdef SETUP
SETUP(unpremultiply, 37, 50000, 12000000) {
  uint32_t *src = RANDOM(n, uint32_t, 0, UINT32_MAX), *dst = ZEROS(n, uint32_t);
  for (int i = 0; i < n; i++) {
    uint32_t a = src[i] >> 24, p = a << 24;
    for (int shift = 0; shift < 24; shift += 8)
      p |= (src[i] >> shift & 255) * a / 255 << shift;
    src[i] = p;
  }
  REPEAT unpremultiply(dst, src, n);
}
#endif
