// Finds the smallest rectangle around the pixels of an image that have a label.
#include <stdint.h>

typedef struct {
  int x0, y0, x1, y1;
} rect;

rect mask_bounds(const uint16_t *labels, int stride, int width, int height,
                 uint16_t label) {
  rect r = {width, height, -1, -1};
  for (int y = 0; y < height; y++, labels += stride)
    for (int x = 0; x < width; x++) {
      if (labels[x] != label)
        continue;
      if (x < r.x0)
        r.x0 = x;
      if (x > r.x1)
        r.x1 = x;
      if (y < r.y0)
        r.y0 = y;
      if (y > r.y1)
        r.y1 = y;
    }
  return r;
}

#ifdef SETUP
SETUP(mask_bounds, 28, 300, 7000) {
  uint16_t *labels = RANDOM(n * n, uint16_t, 0, 5);
  for (int y = n / 5; y < n / 2; y++)
    for (int x = n / 3; x < n - y; x++)
      labels[y * n + x] += 2;
  rect *bounds = (rect *)ZEROS(4, int);
  REPEAT *bounds = mask_bounds(labels, n, n, n, 7);
}
#endif
