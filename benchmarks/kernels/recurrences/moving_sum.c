// Slides a window over a series, adding what enters and dropping what leaves.
#include <stdint.h>

void moving_sum(int32_t *sums, const int16_t *x, int n, int window) {
  int32_t sum = 0;
  for (int i = 0; i < window; i++)
    sum += x[i];
  for (int i = window; i < n; i++) {
    sums[i - window] = sum;
    sum += x[i] - x[i - window];
  }
  sums[n - window] = sum;
}

#ifdef SETUP
SETUP(moving_sum, 60, 10000, 20000000) {
  int16_t *x = RANDOM(n, int16_t, -30000, 30000);
  int32_t *sums = ZEROS(n, int32_t);
  REPEAT moving_sum(sums, x, n, 20);
}
#endif
