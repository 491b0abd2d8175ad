// Carries the costs of semi-global stereo matching along a row. Each pixel's
// costs have a sentinel on both sides, and `path` starts with a pixel of zeros.
#include <stdint.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))

void aggregate_path_costs(uint16_t *path, const uint8_t *cost, int width,
                          int range, int small_penalty, int large_penalty) {
  const int pitch = range + 2;
  const uint16_t *prev = path + 1;
  uint16_t *cur = path + 1 + pitch;
  int prev_min = 0;
  for (int x = 0; x < width; x++) {
    const int jump = prev_min + large_penalty;
    int cur_min = UINT16_MAX;
    cur[-1] = cur[range] = 0x3fff;
    for (int d = 0; d < range; d++) {
      int step = MIN(prev[d - 1], prev[d + 1]) + small_penalty;
      int stay = MIN(prev[d], jump);
      uint16_t total = cost[d] + MIN(stay, step) - prev_min;
      cur[d] = total;
      cur_min = MIN(cur_min, total);
    }
    prev_min = cur_min;
    prev = cur;
    cur += pitch;
    cost += range;
  }
}

#ifdef SETUP
SETUP(aggregate_path_costs, 8, 640, 260000) {
  int range = n < 64 ? 32 : 128;
  uint8_t *cost = RANDOM(n * range, uint8_t, 0, 62);
  uint16_t *path = ZEROS((n + 1) * (range + 2), uint16_t);
  REPEAT aggregate_path_costs(path, cost, n, range, 10, 120);
}
#endif
