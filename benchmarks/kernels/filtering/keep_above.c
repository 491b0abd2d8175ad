// Copies the readings that exceed a threshold.

int keep_above(float *out, const float *in, int n, float threshold) {
  int kept = 0;
  for (int i = 0; i < n; i++)
    if (in[i] > threshold)
      out[kept++] = in[i];
  return kept;
}

#ifdef SETUP
SETUP(keep_above, 40, 100000, 20000000) {
  float *in = RANDOM(n, float, 0, 1), *out = ZEROS(n, float);
  int *kept = ZEROS(1, int);
  REPEAT kept[0] = keep_above(out, in, n, 0.5f);
}
#endif
