// Rebuilds a missing line of interlaced video: interpolates along the best of
// three directions, and limits the result by the motion between fields.
#include <stdint.h>
#include <stdlib.h>

#define MAX2(a, b) ((a) > (b) ? (a) : (b))

static inline int mismatch(const uint8_t *up, const uint8_t *down, int d) {
  return abs(up[d - 1] - down[-d - 1]) + abs(up[d] - down[-d]) +
         abs(up[d + 1] - down[-d + 1]);
}

void deinterlace_line(uint8_t *dst, const uint8_t *up, const uint8_t *down,
                      const uint8_t *before, const uint8_t *after, int w) {
  for (; w > 0; w--) {
    int still = (*before + *after) >> 1;
    int motion = MAX2(abs(*before - *after) >> 1, 2);
    int guess = (*up + *down) >> 1;
    int best = mismatch(up, down, 0) - 1;
    for (int d = -1; d <= 1; d += 2) {
      int score = mismatch(up, down, d);
      if (score < best) {
        best = score;
        guess = (up[d] + down[-d]) >> 1;
      }
    }
    if (guess > still + motion)
      guess = still + motion;
    else if (guess < still - motion)
      guess = still - motion;
    *dst++ = guess;
    up++, down++, before++, after++;
  }
}

#ifdef SETUP
SETUP(deinterlace_line, 64, 50000, 10000000) {
  uint8_t *up = RANDOM(n + 4, uint8_t, 16, 235);
  uint8_t *down = RANDOM(n + 4, uint8_t, 16, 235);
  uint8_t *before = RANDOM(n, uint8_t, 16, 235);
  uint8_t *after = RANDOM(n, uint8_t, 16, 235);
  uint8_t *dst = ZEROS(n, uint8_t);
  REPEAT deinterlace_line(dst, up + 2, down + 2, before, after, n);
}
#endif
