// Corrects each pixel by an offset that depends on whether it is a valley, an
// edge or a peak between two of its neighbours.
#include <stddef.h>
#include <stdint.h>

#define SIGN(a, b) (((a) > (b)) - ((a) < (b)))

struct edge_params {
  int dx, dy;
  int8_t offset[5];
};

static inline uint8_t clamp_u8(int v) { return v < 0 ? 0 : v > 255 ? 255 : v; }

void sample_edge_offset(uint8_t *dst, const uint8_t *src, ptrdiff_t stride,
                        int width, int height, const struct edge_params *ep) {
  const ptrdiff_t step = ep->dy * stride + ep->dx;
  int x, y;
  for (y = 0; y < height; y++, src += stride, dst += stride) {
    for (x = 0; x < width; x++) {
      int shape = 2 + SIGN(src[x], src[x - step]) + SIGN(src[x], src[x + step]);
      dst[x] = clamp_u8(src[x] + ep->offset[shape]);
    }
  }
}

#ifdef SETUP
SETUP(sample_edge_offset, 16, 64, 6400) {
  int stride = n + 16;
  uint8_t *src = RANDOM((n + 2) * stride, uint8_t, 0, 255);
  uint8_t *dst = ZEROS(n * stride, uint8_t);
  struct edge_params ep = {1, 1, {4, 2, 0, -1, -3}};
  REPEAT sample_edge_offset(dst, src + stride + 1, stride, n, n, &ep);
}
#endif
