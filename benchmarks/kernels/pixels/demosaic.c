// Interpolates RGB from the inner cells of a camera's RGGB mosaic.
#include <stdint.h>

#define AVG2(a, b) (((a) + (b) + 1) >> 1)
#define AVG4(a, b, c, d) (((a) + (b) + (c) + (d) + 2) >> 2)

static void put(uint8_t *px, int r, int g, int b) {
  px[0] = r;
  px[1] = g;
  px[2] = b;
}

void demosaic(uint8_t *rgb, const uint8_t *raw, int width, int height) {
  for (int y = 2; y < height - 2; y += 2) {
    const uint8_t *a = raw + (y - 1) * width, *b = a + width;
    const uint8_t *c = b + width, *d = c + width;
    uint8_t *top = rgb + 3 * y * width, *bottom = top + 3 * width;
    for (int x = 2; x < width - 2; x += 2) {
      put(top + 3 * x, b[x], AVG4(a[x], c[x], b[x - 1], b[x + 1]),
          AVG4(a[x - 1], a[x + 1], c[x - 1], c[x + 1]));
      put(top + 3 * x + 3, AVG2(b[x], b[x + 2]), b[x + 1],
          AVG2(a[x + 1], c[x + 1]));
      put(bottom + 3 * x, AVG2(b[x], d[x]), c[x], AVG2(c[x - 1], c[x + 1]));
      put(bottom + 3 * x + 3, AVG4(b[x], b[x + 2], d[x], d[x + 2]),
          AVG4(b[x + 1], d[x + 1], c[x], c[x + 2]), c[x + 1]);
    }
  }
}

#ifdef SETUP
SETUP(demosaic, 40, 256, 5000) {
  uint8_t *raw = RANDOM(n * n, uint8_t, 0, 255),
          *rgb = ZEROS(3 * n * n, uint8_t);
  REPEAT demosaic(rgb, raw, n, n);
}
#endif
