// Applies a 1 x 1 convolution to unsigned bytes with a zero point, and scales
// the rectified sums back to bytes.
#include <stddef.h>
#include <stdint.h>

struct layer {
  size_t inputs, outputs;
  const int8_t *weights; // outputs x inputs
  const int32_t *bias;
  int32_t zero_point, multiplier;
  int shift;
};

static uint8_t rescale(int32_t acc, const struct layer *l) {
  int64_t half = (int64_t)1 << (l->shift - 1);
  int32_t v = (int32_t)(((int64_t)acc * l->multiplier + half) >> l->shift);
  return v < 0 ? 0 : v > 255 ? 255 : v;
}

void pointwise_quantized(const struct layer *l, const uint8_t *in, uint8_t *out,
                         size_t pixels) {
  do {
    const int8_t *w = l->weights;
    for (size_t oc = 0; oc < l->outputs; oc++) {
      int32_t acc = l->bias[oc];
      for (size_t ic = 0; ic < l->inputs; ic++)
        acc += ((int32_t)in[ic] - l->zero_point) * *w++;
      *out++ = rescale(acc, l);
    }
    in += l->inputs;
  } while (--pixels != 0);
}

#ifdef SETUP
SETUP(pointwise_quantized, 24, 96, 576) {
  struct layer l = {n, n, .zero_point = 121, .multiplier = 1518500250,
                    .shift = 40};
  l.weights = RANDOM(n * n, int8_t, -127, 127);
  l.bias = RANDOM(n, int32_t, -20000, 20000);
  uint8_t *in = RANDOM(n * n, uint8_t, 0, 255), *out = ZEROS(n * n, uint8_t);
  REPEAT pointwise_quantized(&l, in, out, n);
}
#endif
