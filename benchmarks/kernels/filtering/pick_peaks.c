// Lists the bins of a spectrum that stand above both neighbours and the noise.

struct peak {
  int bin;
  float level;
};

int pick_peaks(struct peak *peaks, const float *mag, const float *noise,
               int bins, float margin) {
  int found = 0;
  for (int k = 1; k + 1 < bins; k++) {
    if (mag[k] <= margin * noise[k])
      continue;
    if (mag[k] > mag[k - 1] && mag[k] >= mag[k + 1]) {
      peaks[found].bin = k;
      peaks[found].level = mag[k];
      found++;
    }
  }
  return found;
}

#ifdef SETUP
SETUP(pick_peaks, 64, 50000, 8000000) {
  float *mag = RANDOM(n, float, 0, 1), *noise = RANDOM(n, float, 0.1, 0.3);
  struct peak *peaks = (struct peak *)ZEROS(n, uint32_t);
  int *found = ZEROS(1, int);
  REPEAT *found = pick_peaks(peaks, mag, noise, n, 4);
}
#endif
