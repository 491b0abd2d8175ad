// Averages each pixel of a gray image with its eight neighbours.
#include <stdint.h>

void box_blur(uint8_t *dst, const uint8_t *src, int width, int height,
              int stride) {
  for (int y = 1; y < height - 1; y++)
    for (int x = 1; x < width - 1; x++) {
      int sum = 0;
      for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
          sum += src[(y + dy) * stride + x + dx];
      dst[y * stride + x] = sum / 9;
    }
}

#ifdef SETUP
SETUP(box_blur, 16, 400, 7000) {
  int stride = n + 16;
  uint8_t *src = RANDOM(n * stride, uint8_t, 0, 255);
  uint8_t *dst = ZEROS(n * stride, uint8_t);
  REPEAT box_blur(dst, src, n, n, stride);
}
#endif
