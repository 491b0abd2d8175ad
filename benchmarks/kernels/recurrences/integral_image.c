// Builds a summed-area table, whose first row and column stay zero.
#include <stdint.h>

void integral_image(uint32_t *table, const uint8_t *image, int w, int h) {
  for (int y = 0; y < h; y++) {
    const uint32_t *above = table + y * (w + 1) + 1;
    uint32_t *row = table + (y + 1) * (w + 1) + 1;
    uint32_t sum = 0;
    for (int x = 0; x < w; x++) {
      sum += image[y * w + x];
      row[x] = above[x] + sum;
    }
  }
}

#ifdef SETUP
SETUP(integral_image, 24, 320, 5000) {
  uint8_t *image = RANDOM(n * n, uint8_t, 0, 255);
  uint32_t *table = ZEROS((n + 1) * (n + 1), uint32_t);
  REPEAT integral_image(table, image, n, n);
}
#endif
