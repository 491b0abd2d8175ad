// Stores each sample as a zigzag-coded difference from the one before.
#include <stdint.h>

void delta_encode(uint32_t *codes, const int32_t *samples, int n) {
  int32_t previous = 0;
  for (int i = 0; i < n; i++) {
    int32_t delta = samples[i] - previous;
    previous = samples[i];
    codes[i] = ((uint32_t)delta << 1) ^ (uint32_t)(delta >> 31);
  }
}

#ifdef SETUP
SETUP(delta_encode, 32, 10000, 16000000) {
  int32_t *samples = RANDOM(n, int32_t, -1e6, 1e6);
  uint32_t *codes = ZEROS(n, uint32_t);
  REPEAT delta_encode(codes, samples, n);
}
#endif
