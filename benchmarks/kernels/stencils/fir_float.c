// Filters a signal with any number of taps; `in` holds the history first.

void fir_float(float *out, const float *in, int n, const float *taps,
               int ntaps) {
  for (int i = 0; i < n; i++) {
    float acc = 0;
    for (int k = 0; k < ntaps; k++)
      acc += taps[k] * in[i + ntaps - 1 - k];
    out[i] = acc;
  }
}

#ifdef SETUP
SETUP(fir_float, 20, 4096, 8000000) {
  float *in = RANDOM(n + 30, float, -1, 1), *taps = RANDOM(31, float, -1, 1);
  float *out = ZEROS(n, float);
  REPEAT fir_float(out, in, n, taps, 31);
}
#endif
