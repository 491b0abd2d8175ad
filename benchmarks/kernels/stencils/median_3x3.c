// Removes speckles by taking the median of each 3x3 neighbourhood.
#include <stdint.h>

static uint8_t min2(uint8_t a, uint8_t b) { return a < b ? a : b; }
static uint8_t max2(uint8_t a, uint8_t b) { return a > b ? a : b; }
static uint8_t median3(uint8_t a, uint8_t b, uint8_t c) {
  return max2(min2(a, b), min2(max2(a, b), c));
}

void median_3x3(uint8_t *dst, const uint8_t *src, int width, int height) {
  for (int y = 1; y < height - 1; y++)
    for (int x = 1; x < width - 1; x++) {
      uint8_t lo[3], mid[3], hi[3];
      for (int r = 0; r < 3; r++) {
        const uint8_t *p = src + (y + r - 1) * width + x;
        lo[r] = min2(min2(p[-1], p[0]), p[1]);
        mid[r] = median3(p[-1], p[0], p[1]);
        hi[r] = max2(max2(p[-1], p[0]), p[1]);
      }
      dst[y * width + x] = median3(max2(max2(lo[0], lo[1]), lo[2]),
                                   median3(mid[0], mid[1], mid[2]),
                                   min2(min2(hi[0], hi[1]), hi[2]));
    }
}

#ifdef SETUP
SETUP(median_3x3, 16, 400, 7000) {
  uint8_t *src = RANDOM(n * n, uint8_t, 0, 255), *dst = ZEROS(n * n, uint8_t);
  REPEAT median_3x3(dst, src, n, n);
}
#endif
