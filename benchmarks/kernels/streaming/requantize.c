// Scales 32-bit accumulators to bytes with a fixed-point factor per channel.
#include <stdint.h>

typedef struct {
  const int32_t *bias, *multiplier;
  int shift, zero_point;
  int8_t min, max;
} quant_params;

static inline int32_t scale(int32_t v, int32_t multiplier, int shift) {
  int64_t wide = (int64_t)v * multiplier + ((int64_t)1 << (shift - 1));
  return (int32_t)(wide >> shift);
}

void requantize(int8_t *out, const int32_t *acc, int rows, int channels,
                const quant_params *qp) {
  for (int r = 0; r < rows; ++r)
    for (int c = 0; c < channels; ++c) {
      int32_t v = scale(*acc++ + qp->bias[c], qp->multiplier[c], qp->shift);
      v += qp->zero_point;
      v = v < qp->min ? qp->min : v;
      v = v > qp->max ? qp->max : v;
      *out++ = (int8_t)v;
    }
}

#ifdef SETUP
SETUP(requantize, 2, 100, 400000) {
  quant_params qp = {.shift = 39, .zero_point = -5, .min = -128, .max = 127};
  qp.bias = RANDOM(48, int32_t, -2000, 2000);
  qp.multiplier = RANDOM(48, int32_t, 1 << 30, INT32_MAX);
  int32_t *acc = RANDOM(48 * n, int32_t, -45000, 45000);
  int8_t *out = ZEROS(48 * n, int8_t);
  REPEAT requantize(out, acc, n, 48, &qp);
}
#endif
