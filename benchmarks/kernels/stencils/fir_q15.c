// Filters 16-bit samples in fixed point, with rounding and saturation.
#include <stdint.h>

struct fir {
  const int16_t *coeffs;
  int length;
};

void fir_q15(const struct fir *f, const int16_t *in, int16_t *out, int count) {
  while (count-- > 0) {
    const int16_t *x = in++, *h = f->coeffs;
    int32_t acc = 1 << 14;
    for (int k = f->length; k > 0; k--)
      acc += *x++ * *h++;
    acc >>= 15;
    if (acc > 32767)
      acc = 32767;
    else if (acc < -32768)
      acc = -32768;
    *out++ = (int16_t)acc;
  }
}

#ifdef SETUP
SETUP(fir_q15, 40, 8000, 24000000) {
  struct fir f = {RANDOM(24, int16_t, -2500, 2500), 24};
  int16_t *in = RANDOM(n + 23, int16_t, -32768, 32767),
          *out = ZEROS(n, int16_t);
  REPEAT fir_q15(&f, in, out, n);
}
#endif
