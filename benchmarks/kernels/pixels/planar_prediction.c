// Predicts a square block as a blend of the pixels above it and to its left.
#include <stddef.h>
#include <stdint.h>

void planar_prediction(uint16_t *dst, ptrdiff_t stride, const uint16_t *top,
                       const uint16_t *left, int log2_size) {
  const int size = 1 << log2_size;
  for (int y = 0; y < size; y++)
    for (int x = 0; x < size; x++) {
      int across = (size - 1 - x) * left[y] + (x + 1) * top[size];
      int down = (size - 1 - y) * top[x] + (y + 1) * left[size];
      dst[y * stride + x] = (across + down + size) >> (log2_size + 1);
    }
}

#ifdef SETUP
SETUP(planar_prediction, 16, 64, 8192) {
  uint16_t *top = RANDOM(n + 1, uint16_t, 0, 1023);
  uint16_t *left = RANDOM(n + 1, uint16_t, 0, 1023);
  uint16_t *dst = ZEROS(n * (n + 16), uint16_t);
  int log2_size = __builtin_ctz(n);
  REPEAT planar_prediction(dst, n + 16, top, left, log2_size);
}
#endif
