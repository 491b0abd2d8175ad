// Sums the absolute differences between two blocks of video.
#include <stdint.h>
#include <stdlib.h>

unsigned block_sad(const uint8_t *cur, int cur_stride, const uint8_t *ref,
                   int ref_stride, int w, int h) {
  unsigned sad = 0;
  do {
    for (int x = 0; x < w; x++)
      sad += abs(cur[x] - ref[x]);
    cur += cur_stride;
    ref += ref_stride;
  } while (--h);
  return sad;
}

#ifdef SETUP
SETUP(block_sad, 16, 64, 7000) {
  uint8_t *cur = RANDOM(n * n, uint8_t, 0, 255);
  uint8_t *ref = RANDOM(n * (n + 32), uint8_t, 0, 255);
  unsigned *sad = ZEROS(1, unsigned);
  REPEAT sad[0] = block_sad(cur, n, ref + 5, n + 32, n, n);
}
#endif
