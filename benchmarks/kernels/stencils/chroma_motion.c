// Predicts a block of chroma from a position given in eighths of a pixel.
#include <stddef.h>
#include <stdint.h>

void chroma_motion(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                   ptrdiff_t src_stride, int width, int height, int mvx,
                   int mvy) {
  const int fx = mvx & 7, fy = mvy & 7;
  const int w00 = (8 - fx) * (8 - fy), w01 = fx * (8 - fy);
  const int w10 = (8 - fx) * fy, w11 = fx * fy;
  src += (mvy >> 3) * src_stride + (mvx >> 3);
  for (int y = height; y > 0; y--) {
    const uint8_t *below = src + src_stride;
    for (int x = 0; x < width; x++)
      dst[x] = (w00 * src[x] + w01 * src[x + 1] + w10 * below[x] +
                w11 * below[x + 1] + 32) >>
               6;
    dst += dst_stride;
    src = below;
  }
}

#ifdef SETUP
SETUP(chroma_motion, 16, 96, 7000) {
  uint8_t *src = RANDOM((n + 2) * (n + 16), uint8_t, 0, 255);
  uint8_t *dst = ZEROS(n * n, uint8_t);
  REPEAT chroma_motion(dst, n, src, n + 16, n, n, 19, 13);
}
#endif
