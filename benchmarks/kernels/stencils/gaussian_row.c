// Smooths a row of measurements with a five-point binomial window.
#include <stddef.h>

void gaussian_row(float *out, const float *in, size_t n) {
  for (size_t i = 2; i + 2 < n; i++)
    out[i] = 0.0625f * (in[i - 2] + in[i + 2]) +
             0.25f * (in[i - 1] + in[i + 1]) + 0.375f * in[i];
}

#ifdef SETUP
SETUP(gaussian_row, 30, 4000, 16000000) {
  float *in = RANDOM(n, float, 0, 1), *out = ZEROS(n, float);
  REPEAT gaussian_row(out, in, n);
}
#endif
