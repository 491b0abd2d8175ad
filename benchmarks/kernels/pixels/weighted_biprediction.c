// Combines two motion-compensated predictions with explicit weights.
#include <stdint.h>

typedef uint8_t pixel;

typedef struct {
  int log2_denom;
  int weight[2];
  int offset;
} pred_weights;

static inline pixel clip_pixel(int v) {
  return (v & ~255) ? (~v >> 31) & 255 : v;
}

void weighted_biprediction(pixel *dst, intptr_t dst_stride, const int16_t *p0,
                           const int16_t *p1, int width, int height,
                           const pred_weights *wp) {
  const int shift = wp->log2_denom + 7;
  const int w0 = wp->weight[0], w1 = wp->weight[1];
  const int round = (wp->offset + 1) * (1 << (shift - 1));
  while (height--) {
    for (int x = 0; x < width; x++)
      dst[x] = clip_pixel((p0[x] * w0 + p1[x] * w1 + round) >> shift);
    p0 += width;
    p1 += width;
    dst += dst_stride;
  }
}

#ifdef SETUP
SETUP(weighted_biprediction, 16, 64, 4400) {
  int16_t *p0 = RANDOM(n * n, int16_t, -600, 17000);
  int16_t *p1 = RANDOM(n * n, int16_t, -600, 17000);
  pixel *dst = ZEROS(n * (n + 32), pixel);
  pred_weights wp = {6, {80, 52}, -3};
  REPEAT weighted_biprediction(dst, n + 32, p0, p1, n, n, &wp);
}
#endif
