// Counts the peaks of several channels, in parallel if built with OpenMP.
#include "peaks.h"

#include <stdio.h>

enum { CHANNELS = 8, SAMPLES = 1000 };

int main(void) {
  int total = 0;
#ifdef _OPENMP
#pragma omp parallel for reduction(+ : total)
#endif
  for (int channel = 0; channel < CHANNELS; channel++) {
    float samples[SAMPLES], peaks[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
      samples[i] = (i * 37 + channel) % 100;
    total += keep_peaks(peaks, samples, SAMPLES, 89);
  }
  printf("%d peaks\n", total);
}
