// Accumulates the normal equations of a restoration filter: the products of
// each pixel's window with itself and with the source pixel.
#include <stdint.h>
#include <string.h>

enum { RADIUS = 2, SIDE = 2 * RADIUS + 1, TAPS = SIDE * SIDE };

void wiener_statistics(const uint8_t *decoded, const uint8_t *source,
                       int stride, int width, int height, int mean,
                       int64_t *cross, int64_t *gram) {
  int16_t window[TAPS];
  memset(cross, 0, TAPS * sizeof *cross);
  memset(gram, 0, TAPS * TAPS * sizeof *gram);
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      const int16_t target = source[y * stride + x] - mean;
      int t = 0;
      for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
          window[t++] = decoded[(y + dy) * stride + x + dx] - mean;
      for (int k = 0; k < TAPS; k++) {
        cross[k] += window[k] * target;
        for (int l = k; l < TAPS; l++)
          gram[k * TAPS + l] += window[k] * window[l];
      }
    }
  }
}

#ifdef SETUP
SETUP(wiener_statistics, 8, 64, 640) {
  int stride = n + 2 * RADIUS;
  uint8_t *decoded = RANDOM(stride * stride, uint8_t, 0, 255);
  uint8_t *source = RANDOM(n * stride, uint8_t, 0, 255);
  int64_t *cross = ZEROS(TAPS, int64_t), *gram = ZEROS(TAPS * TAPS, int64_t);
  decoded += RADIUS * stride + RADIUS;
  REPEAT wiener_statistics(decoded, source, stride, n, n, 127, cross, gram);
}
#endif
