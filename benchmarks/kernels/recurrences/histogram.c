// Counts measurements into equal bins, with the outliers in the end bins.

void histogram(unsigned *bins, int nbins, const float *x, int n, float lo,
               float hi) {
  float scale = nbins / (hi - lo);
  for (int i = 0; i < n; i++) {
    int bin = (int)((x[i] - lo) * scale);
    if (bin < 0)
      bin = 0;
    if (bin >= nbins)
      bin = nbins - 1;
    bins[bin]++;
  }
}

#ifdef SETUP
SETUP(histogram, 40, 50000, 24000000) {
  float *x = RANDOM(n, float, -1, 101);
  unsigned *bins = ZEROS(200, unsigned);
  REPEAT histogram(bins, 200, x, n, 0, 100);
}
#endif
