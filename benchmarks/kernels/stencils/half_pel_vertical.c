// Predicts a video block half a pixel down with six taps, averaged into place.
#include <stddef.h>
#include <stdint.h>

typedef uint8_t pixel;

static inline pixel clip_pixel(int v) {
  if (v & ~255)
    return v < 0 ? 0 : 255;
  return v;
}

#define TAP6(p, s)                                                             \
  ((p)[-2 * (s)] + (p)[3 * (s)] - 5 * ((p)[-(s)] + (p)[2 * (s)]) +             \
   20 * ((p)[0] + (p)[s]))

void half_pel_vertical(pixel *dst, ptrdiff_t dst_stride, const pixel *src,
                       ptrdiff_t src_stride, int w, int h) {
  do {
    for (int x = 0; x < w; x++) {
      int v = clip_pixel((TAP6(src + x, src_stride) + 16) >> 5);
      dst[x] = (dst[x] + v + 1) >> 1;
    }
    src += src_stride;
    dst += dst_stride;
  } while (--h);
}

#ifdef SETUP
SETUP(half_pel_vertical, 16, 256, 7000) {
  int stride = n + 32;
  pixel *src = RANDOM((n + 6) * stride, pixel, 16, 235);
  pixel *dst = RANDOM(n * n, pixel, 16, 235);
  REPEAT half_pel_vertical(dst, n, src + 2 * stride, stride, n, n);
}
#endif
