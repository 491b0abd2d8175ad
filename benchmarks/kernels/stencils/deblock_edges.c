// Softens the horizontal edges between 8-row blocks where the picture is flat.
#include <stdint.h>
#include <stdlib.h>

#define CLIP3(lo, hi, v) ((v) < (lo) ? (lo) : (v) > (hi) ? (hi) : (v))

static void filter_edge(uint8_t *pix, intptr_t stride, int len, int alpha,
                        int beta, int limit) {
  for (int i = 0; i < len; i++, pix++) {
    const int p1 = pix[-2 * stride], p0 = pix[-stride];
    const int q0 = pix[0], q1 = pix[stride];
    if (abs(p0 - q0) >= alpha || abs(p1 - p0) >= beta || abs(q1 - q0) >= beta)
      continue;
    int delta = (4 * (q0 - p0) + p1 - q1 + 4) >> 3;
    delta = CLIP3(-limit, limit, delta);
    pix[-stride] = CLIP3(0, 255, p0 + delta);
    pix[0] = CLIP3(0, 255, q0 - delta);
  }
}

void deblock_edges(uint8_t *plane, intptr_t stride, int width, int height,
                   int qp) {
  for (int y = 8; y < height; y += 8)
    filter_edge(plane + y * stride, stride, width, qp, qp / 2, qp / 8);
}

#ifdef SETUP
static uint8_t *restore_edges(uint8_t *plane, const uint8_t *original, int n) {
  for (int y = 7; y + 1 < n; y += 8)
    memcpy(plane + y * n, original + y * n, 2 * n);
  return plane;
}

SETUP(deblock_edges, 32, 640, 7000) {
  uint8_t *original = RANDOM(n * n, uint8_t, 100, 140);
  uint8_t *plane = memcpy(ZEROS(n * n, uint8_t), original, n * n);
  REPEAT deblock_edges(restore_edges(plane, original, n), n, n, n, 36);
}
#endif
