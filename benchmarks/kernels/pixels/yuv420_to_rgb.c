// Converts a planar video frame with half-size chroma to packed RGB.
#include <stdint.h>

struct frame {
  const uint8_t *y, *u, *v;
  int width, height;
};

static uint8_t clip(int v) { return v < 0 ? 0 : v > 255 ? 255 : v; }

void yuv420_to_rgb(uint8_t *rgb, const struct frame *f) {
  int w = f->width, h = f->height;
  for (int row = 0; row < h; row++) {
    const uint8_t *y = f->y + row * w;
    const uint8_t *u = f->u + (row / 2) * (w / 2);
    const uint8_t *v = f->v + (row / 2) * (w / 2);
    for (int x = 0; x < w; x++) {
      int c = 298 * (y[x] - 16) + 128, d = u[x / 2] - 128, e = v[x / 2] - 128;
      *rgb++ = clip((c + 409 * e) >> 8);
      *rgb++ = clip((c - 100 * d - 208 * e) >> 8);
      *rgb++ = clip((c + 516 * d) >> 8);
    }
  }
}

#ifdef SETUP
SETUP(yuv420_to_rgb, 16, 320, 5000) {
  struct frame f = {RANDOM(n * n, uint8_t, 16, 235),
                    RANDOM(n * n / 4, uint8_t, 16, 240),
                    RANDOM(n * n / 4, uint8_t, 16, 240), n, n};
  uint8_t *rgb = ZEROS(3 * n * n, uint8_t);
  REPEAT yuv420_to_rgb(rgb, &f);
}
#endif
