/* Undoes delta coding with a running sum. Wrapping addition is associative, so
   a shift-and-add scan inside each vector plus a carried total is exact. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

KERNEL uint16_t kernel(uint16_t *restrict value, const uint16_t *restrict delta,
                       uint16_t running, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    running = (uint16_t)(running + delta[i]);
    value[i] = running;
  }
  return running;
}

int main(void) {
  static uint16_t delta[MAXN], value[MAXN];
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    for (int i = 0; i < n; i++)
      delta[i] = (uint16_t)nextRandom();
    uint16_t last = kernel(value, delta, 65000, n);
    h = hashBytes(h, &last, sizeof last);
    h = hashBytes(h, value, sizeof value);
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
