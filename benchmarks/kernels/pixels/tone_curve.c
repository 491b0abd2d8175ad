// Maps every byte of an image through a table.
#include <stddef.h>
#include <stdint.h>

void tone_curve(uint8_t *dst, const uint8_t *src, size_t size,
                const uint8_t curve[256]) {
  const uint8_t *end = src + size;
  while (src < end)
    *dst++ = curve[*src++];
}

#ifdef SETUP
SETUP(tone_curve, 60, 100000, 64000000) {
  uint8_t *src = RANDOM(n, uint8_t, 0, 255), *dst = ZEROS(n, uint8_t);
  uint8_t *curve = RANDOM(256, uint8_t, 0, 255);
  REPEAT tone_curve(dst, src, n, curve);
}
#endif
