// Marks the detections that overlap a better one; boxes come best first.
#include <stdbool.h>

struct box {
  float left, top, right, bottom;
};

static inline float minf(float a, float b) { return a < b ? a : b; }
static inline float maxf(float a, float b) { return a > b ? a : b; }
static inline float area(struct box b) {
  return (b.right - b.left) * (b.bottom - b.top);
}

void suppress_boxes(bool *dropped, const struct box *boxes, int n,
                    float threshold) {
  for (int i = 0; i < n; i++)
    dropped[i] = false;
  for (int i = 0; i < n; i++) {
    if (dropped[i])
      continue;
    struct box a = boxes[i];
    for (int j = i + 1; j < n; j++) {
      struct box b = boxes[j];
      float w = maxf(0, minf(a.right, b.right) - maxf(a.left, b.left));
      float h = maxf(0, minf(a.bottom, b.bottom) - maxf(a.top, b.top));
      if (w * h / (area(a) + area(b) - w * h) > threshold)
        dropped[j] = true;
    }
  }
}

#ifdef SETUP
SETUP(suppress_boxes, 40, 600, 20000) {
  struct box *boxes = (struct box *)RANDOM(4 * n, float, 0, 400);
  for (int i = 0; i < n; i++) {
    boxes[i].right = boxes[i].left + 40 + boxes[i].right / 4;
    boxes[i].bottom = boxes[i].top + 40 + boxes[i].bottom / 4;
  }
  bool *dropped = (bool *)ZEROS(n, uint8_t);
  REPEAT suppress_boxes(dropped, boxes, n, 0.5f);
}
#endif
