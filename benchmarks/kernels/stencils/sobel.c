// Finds the strength of edges in a gray image.
#include <stdint.h>
#include <stdlib.h>

typedef struct {
  uint8_t *data;
  int width, height, stride;
} image;

static int at(const image *im, int x, int y) {
  return im->data[y * im->stride + x];
}

void sobel(image *out, const image *in) {
  for (int y = 1; y < in->height - 1; y++)
    for (int x = 1; x < in->width - 1; x++) {
      int gx = at(in, x + 1, y - 1) + 2 * at(in, x + 1, y) +
               at(in, x + 1, y + 1) - at(in, x - 1, y - 1) -
               2 * at(in, x - 1, y) - at(in, x - 1, y + 1);
      int gy = at(in, x - 1, y + 1) + 2 * at(in, x, y + 1) +
               at(in, x + 1, y + 1) - at(in, x - 1, y - 1) -
               2 * at(in, x, y - 1) - at(in, x + 1, y - 1);
      int strength = abs(gx) + abs(gy);
      out->data[y * out->stride + x] = strength > 255 ? 255 : strength;
    }
}

#ifdef SETUP
SETUP(sobel, 16, 400, 7000) {
  image in = {RANDOM(n * n, uint8_t, 64, 192), n, n, n};
  image out = {ZEROS(n * n, uint8_t), n, n, n};
  REPEAT sobel(&out, &in);
}
#endif
