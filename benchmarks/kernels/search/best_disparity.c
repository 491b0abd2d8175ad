// Picks, for each pixel of a stereo row, the disparity of least matching cost.
#include <limits.h>
#include <stdint.h>

typedef int16_t cost_t;

void best_disparity(const cost_t *volume, int width, int disparities,
                    uint8_t *disparity, cost_t *least) {
  for (int x = 0; x < width; x++) {
    const cost_t *costs = volume + x * disparities;
    int min_cost = SHRT_MAX, best = 0;
    for (int d = 0; d < disparities; d++) {
      if (costs[d] < min_cost) {
        min_cost = costs[d];
        best = d;
      }
    }
    disparity[x] = (uint8_t)best;
    least[x] = (cost_t)min_cost;
  }
}

#ifdef SETUP
SETUP(best_disparity, 8, 640, 400000) {
  int disparities = n < 64 ? 48 : 128;
  cost_t *volume = RANDOM(n * disparities, cost_t, 0, 4000);
  uint8_t *disparity = ZEROS(n, uint8_t);
  cost_t *least = ZEROS(n, cost_t);
  REPEAT best_disparity(volume, n, disparities, disparity, least);
}
#endif
