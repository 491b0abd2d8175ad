// Draws translucent RGBA pixels over a background.
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint8_t r, g, b, a;
} rgba;

static uint8_t mix(uint8_t over, uint8_t under, uint8_t alpha) {
  return (over * alpha + under * (255 - alpha) + 127) / 255;
}

void alpha_blend(rgba *dst, const rgba *src, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint8_t a = src[i].a;
    dst[i].r = mix(src[i].r, dst[i].r, a);
    dst[i].g = mix(src[i].g, dst[i].g, a);
    dst[i].b = mix(src[i].b, dst[i].b, a);
    dst[i].a = mix(255, dst[i].a, a);
  }
}

#ifdef SETUP
SETUP(alpha_blend, 24, 30000, 16000000) {
  rgba *src = (rgba *)RANDOM(4 * n, uint8_t, 0, 255);
  rgba *dst = (rgba *)RANDOM(4 * n, uint8_t, 0, 255);
  REPEAT alpha_blend(dst, src, n);
}
#endif
