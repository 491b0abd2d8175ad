// Applies the exact GELU activation.
#include <math.h>
#include <stddef.h>

void gelu(float *out, const float *in, size_t n) {
  for (size_t i = 0; i < n; i++)
    out[i] = 0.5f * in[i] * (1 + erff(in[i] * 0.70710678f));
}

#ifdef SETUP
SETUP(gelu, 24, 8000, 12000000) {
  float *in = RANDOM(n, float, -4, 4), *out = ZEROS(n, float);
  REPEAT gelu(out, in, n);
}
#endif
