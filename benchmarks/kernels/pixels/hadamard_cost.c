// Sums the magnitudes of the 4 x 4 Hadamard transforms of a prediction's error.
#include <stdint.h>
#include <stdlib.h>

static unsigned block_cost(const uint8_t *a, const uint8_t *b, int stride) {
  int t[4][4];
  unsigned cost = 0;
  for (int r = 0; r < 4; r++, a += stride, b += stride) {
    int d0 = a[0] - b[0], d1 = a[1] - b[1], d2 = a[2] - b[2], d3 = a[3] - b[3];
    t[r][0] = (d0 + d1) + (d2 + d3);
    t[r][1] = (d0 - d1) + (d2 - d3);
    t[r][2] = (d0 + d1) - (d2 + d3);
    t[r][3] = (d0 - d1) - (d2 - d3);
  }
  for (int c = 0; c < 4; c++) {
    int p = t[0][c] + t[1][c], q = t[0][c] - t[1][c];
    int r = t[2][c] + t[3][c], s = t[2][c] - t[3][c];
    cost += abs(p + r) + abs(q + s) + abs(p - r) + abs(q - s);
  }
  return cost / 2;
}

uint64_t hadamard_cost(const uint8_t *source, const uint8_t *predicted,
                       int stride, int width, int height) {
  uint64_t total = 0;
  for (int y = 0; y < height; y += 4)
    for (int x = 0; x < width; x += 4)
      total += block_cost(source + y * stride + x, predicted + y * stride + x,
                          stride);
  return total;
}

#ifdef SETUP
SETUP(hadamard_cost, 32, 192, 7000) {
  uint8_t *source = RANDOM(n * n, uint8_t, 0, 255);
  uint8_t *predicted = RANDOM(n * n, uint8_t, 0, 255);
  uint64_t *cost = ZEROS(1, uint64_t);
  REPEAT *cost = hadamard_cost(source, predicted, n, n, n);
}
#endif
