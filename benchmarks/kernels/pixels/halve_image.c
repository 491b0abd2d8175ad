// Shrinks a gray image to half its size by averaging 2x2 blocks.
#include <stddef.h>
#include <stdint.h>

void halve_image(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                 ptrdiff_t src_stride, int width, int height) {
  for (int y = 0; y < height; y++) {
    const uint8_t *below = src + src_stride;
    for (int x = 0; x < width; x++)
      dst[x] =
          (src[2 * x] + src[2 * x + 1] + below[2 * x] + below[2 * x + 1] + 2) >>
          2;
    src += 2 * src_stride;
    dst += dst_stride;
  }
}

#ifdef SETUP
SETUP(halve_image, 12, 240, 5000) {
  uint8_t *src = RANDOM(4 * n * n, uint8_t, 0, 255),
          *dst = ZEROS(n * n, uint8_t);
  REPEAT halve_image(dst, n, src, 2 * n, n, n);
}
#endif
