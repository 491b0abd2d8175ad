// Stencils: rows that run together, and blocks that go through several steps.
#include "tests/execution/harness/support.h"

KERNEL void blur(int h, int w, int pitch, const uint8_t *in, uint8_t *out) {
  for (int y = 1; y < h - 1; y++) // vectorized
    for (int x = 1; x < w - 1; x++) {
      int sum = 0;
      for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
          sum += in[(y + dy) * pitch + x + dx];
      out[y * pitch + x] = sum >> 3;
    }
}

KERNEL void thereAndBack(int steps, int h, int w, double a[h][w],
                         double b[h][w]) {
  for (int t = 0; t < steps; t++) { // vectorized
    for (int i = 2; i < h - 2; i++)
      for (int j = 0; j < w; j++)
        b[i][j] = 0.5 * (a[i - 2][j] + a[i + 2][j]) + t;
    for (int i = 1; i < h; i++)
      for (int j = 1; j < w; j++)
        a[i][j] = b[i - 1][j - 1] - 0.25 * b[i][j];
  }
}

KERNEL void withEdges(int steps, int h, int w, const float *source, float *e,
                      float *m) {
  for (int t = 0; t < steps; t++) { // vectorized
    float drive = source[t];
    for (int j = 0; j < w; j++)
      e[j] = drive;
    for (int i = 1; i < h; i++)
      for (int j = 0; j < w; j++)
        e[i * w + j] -= 0.5f * m[(i - 1) * w + j];
    e[(h - 1) * w] = drive;
    for (int i = 0; i < h - 1; i++)
      for (int j = 0; j < w; j++)
        m[i * w + j] -= 0.5f * e[(i + 1) * w + j];
  }
}

KERNEL int *swapping(int steps, int h, int w, int *now, int *next) {
  while (steps-- > 0) { // vectorized
    for (int i = 1; i < h - 1; i++)
      for (int j = 0; j < w; j++)
        next[i * w + j] =
            (now[(i - 1) * w + j] + 3 * now[(i + 1) * w + j]) >> 2;
    int *old = now;
    now = next;
    next = old;
  }
  return now;
}

KERNEL int *rotating(size_t steps, size_t h, size_t w, int *old, int *now,
                     int *next) {
  for (size_t t = 0; t < steps; t++) { // vectorized
    for (size_t i = 1; i < h; i++)
      for (size_t j = 0; j < w; j++)
        next[i * w + j] = (now[(i - 1) * w + j] - old[i * w + j]) >> 1;
    int *spare = old;
    old = now;
    now = next;
    next = spare;
  }
  return now;
}

// The first row needs the last one, so each sweep must end before the next.
KERNEL void flipping(int steps, int h, int w, int *a, int *b) {
  for (int t = 0; t < steps; t++) { // not vectorized
    for (int i = 0; i < h; i++)
      for (int j = 0; j < w; j++)
        b[i * w + j] = a[(h - 1 - i) * w + j] + i;
    for (int i = 0; i < h; i++)
      for (int j = 0; j < w; j++)
        a[i * w + j] = b[i * w + j] + t;
  }
}

static void run(int steps, int h, int w) {
  int size = h * w;
  uint8_t *image = ARRAY(uint8_t, size);
  blur(h, w, w, image, ARRAY(uint8_t, size));
  blur(h, w, w, image, image);
  double *grid = ARRAY(double, size);
  thereAndBack(steps, h, w, (void *)grid, (void *)ARRAY(double, size));
  thereAndBack(steps, h, w, (void *)grid, (void *)grid);
  withEdges(steps, h, w, ARRAY(float, steps), ARRAY(float, size),
            ARRAY(float, size));
  int *a = ARRAY(int, size), *b = ARRAY(int, size), *c = ARRAY(int, size);
  RECORD(swapping(steps, h, w, a, b)[size - 1]);
  RECORD(rotating(steps, h, w, a, b, c)[0]);
  flipping(steps, h, w, a, b);
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 80) run(n % 11, 1 + n * 7 % 23, n + 1);
  // Larger than any second cache.
  FOR_EACH_LENGTH_UP_TO(n, 0) {
    enum { Height = 270, Width = 1030 };
    int *a = ARRAY(int, (Height * Width)), *b = ARRAY(int, (Height * Width));
    RECORD(swapping(7, Height, Width, a, b)[0]);
  }
}
