// Tracks the smoothed power of a complex signal.

void exponential_average(float *power, const float *re, const float *im, int n,
                         float alpha) {
  float level = 0;
  for (int i = 0; i < n; i++) {
    level = (1 - alpha) * level + alpha * (re[i] * re[i] + im[i] * im[i]);
    power[i] = level;
  }
}

#ifdef SETUP
SETUP(exponential_average, 32, 8000, 10000000) {
  float *re = RANDOM(n, float, -1, 1), *im = RANDOM(n, float, -1, 1);
  float *power = ZEROS(n, float);
  REPEAT exponential_average(power, re, im, n, 0.05f);
}
#endif
