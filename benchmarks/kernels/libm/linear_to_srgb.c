// Encodes linear light with the sRGB transfer curve.
#include <math.h>

void linear_to_srgb(float *out, const float *in, int count) {
  while (count--) {
    float v = *in++;
    *out++ = v <= 0.0031308f ? 12.92f * v : 1.055f * powf(v, 1 / 2.4f) - 0.055f;
  }
}

#ifdef SETUP
SETUP(linear_to_srgb, 30, 12000, 12000000) {
  float *in = RANDOM(n, float, 0, 1), *out = ZEROS(n, float);
  REPEAT linear_to_srgb(out, in, n);
}
#endif
