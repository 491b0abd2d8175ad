// Adds each channel's bias to a feature map and applies the Mish activation.
#include <math.h>
#include <stddef.h>

static inline float softplus(float x) {
  return x > 20.0f ? x : log1pf(expf(x));
}

void mish_activation(float *out, const float *in, const float *bias,
                     int channels, size_t area) {
  for (int c = 0; c < channels; c++) {
    for (size_t i = 0; i < area; i++) {
      float x = in[i] + bias[c];
      out[i] = x * tanhf(softplus(x));
    }
    in += area;
    out += area;
  }
}

#ifdef SETUP
SETUP(mish_activation, 49, 784, 600000) {
  float *in = RANDOM(4 * n, float, -6, 6), *bias = RANDOM(4, float, -1, 1);
  float *out = ZEROS(4 * n, float);
  REPEAT mish_activation(out, in, bias, 4, n);
}
#endif
