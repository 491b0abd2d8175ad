// One loop that weft leaves to Clang, and one that it vectorizes.

float clip(float sample);

// The call is the obstacle.

void clipAll(float *samples, int n) {
  for (int i = 0; i < n; i++)
    samples[i] = clip(samples[i]);
}

void mix(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] += in[i];
}
