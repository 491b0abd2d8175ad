// Filters samples, in a loop that Clang leaves scalar.
#include "peaks.h"

int keep_peaks(float *peaks, const float *samples, int count, float limit) {
  int kept = 0;
  for (int i = 0; i < count; i++)
    if (samples[i] > limit)
      peaks[kept++] = samples[i];
  return kept;
}
