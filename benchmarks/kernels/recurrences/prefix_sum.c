// Turns counts into offsets, and returns the total.
#include <stddef.h>
#include <stdint.h>

uint32_t prefix_sum(uint32_t *offsets, const uint32_t *counts, size_t n) {
  uint32_t total = 0;
  for (size_t i = 0; i < n; i++) {
    offsets[i] = total;
    total += counts[i];
  }
  return total;
}

#ifdef SETUP
SETUP(prefix_sum, 32, 10000, 16000000) {
  uint32_t *counts = RANDOM(n, uint32_t, 0, 100),
           *offsets = ZEROS(n + 1, uint32_t);
  REPEAT offsets[n] = prefix_sum(offsets, counts, n);
}
#endif
