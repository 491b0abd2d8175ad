// Combines the complex samples of an antenna array into steered beams.
#include <stddef.h>

typedef struct {
  float re, im;
} cf32;

static inline void add_conj_product(cf32 *acc, cf32 w, cf32 x) {
  acc->re += w.re * x.re + w.im * x.im;
  acc->im += w.re * x.im - w.im * x.re;
}

void form_beams(cf32 *out, const cf32 *weights, const cf32 *signal,
                size_t beams, size_t antennas, size_t samples) {
  for (size_t b = 0; b < beams; ++b)
    for (size_t t = 0; t < samples; ++t) {
      cf32 acc = {0, 0};
      for (size_t a = 0; a < antennas; ++a)
        add_conj_product(&acc, weights[b * antennas + a],
                         signal[a * samples + t]);
      out[b * samples + t] = acc;
    }
}

#ifdef SETUP
SETUP(form_beams, 6, 40, 260) {
  int samples = 5 * n;
  cf32 *weights = (cf32 *)RANDOM(2 * n * n, float, -1, 1);
  cf32 *signal = (cf32 *)RANDOM(2 * n * samples, float, -1, 1);
  cf32 *out = (cf32 *)ZEROS(2 * n * samples, float);
  REPEAT form_beams(out, weights, signal, n, n, samples);
}
#endif
