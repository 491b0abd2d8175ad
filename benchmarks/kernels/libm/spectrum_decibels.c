// Converts a complex spectrum to decibels, and holds each bin's peak.
#include <math.h>

typedef struct {
  float re, im;
} cpx;

void spectrum_decibels(float *db, float *peak, const cpx *bins, unsigned size) {
  const float norm = 1.0f / ((float)size * size);
  for (unsigned k = 0; k < size; k++) {
    float power = (bins[k].re * bins[k].re + bins[k].im * bins[k].im) * norm;
    db[k] = 10.0f * log10f(power + 1e-20f);
    if (db[k] > peak[k])
      peak[k] = db[k];
  }
}

#ifdef SETUP
SETUP(spectrum_decibels, 33, 2048, 6000000) {
  cpx *bins = (cpx *)RANDOM(2 * n, float, -10, 10);
  float *db = ZEROS(n, float), *peak = RANDOM(n, float, -140, 0);
  REPEAT spectrum_decibels(db, peak, bins, n);
}
#endif
