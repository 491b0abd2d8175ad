// Returns the length of a recording without its quiet end.
#include <stdint.h>
#include <stdlib.h>

int trim_silence(const int16_t *samples, int n, int threshold) {
  int i;
  for (i = n - 1; i >= 0; i--)
    if (abs(samples[i]) > threshold)
      break;
  return i + 1;
}

#ifdef SETUP
SETUP(trim_silence, 48, 24000, 64000000) {
  int16_t *samples = RANDOM(n, int16_t, -50, 50);
  int *len = ZEROS(1, int);
  samples[n / 8] = -900;
  REPEAT len[0] = trim_silence(samples, n, 100);
}
#endif
