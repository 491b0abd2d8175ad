// Correlates a frame of speech with its past at every candidate pitch lag.
static float inner_product(const float *a, const float *b, int len) {
  float sum = 0;
  while (len--)
    sum += *a++ * *b++;
  return sum;
}

void pitch_correlation(const float *frame, const float *past, float *xcorr,
                       int len, int lags) {
  int lag;
  for (lag = 0; lag < lags; lag++)
    xcorr[lag] = inner_product(frame, past + lag, len);
}

#ifdef SETUP
SETUP(pitch_correlation, 32, 360, 300000) {
  int len = n < 64 ? 40 : 240;
  float *frame = RANDOM(len, float, -1, 1);
  float *past = RANDOM(n + len, float, -1, 1);
  float *xcorr = ZEROS(n, float);
  REPEAT pitch_correlation(frame, past, xcorr, len, n);
}
#endif
