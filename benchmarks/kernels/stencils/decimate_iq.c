// Low-pass filters complex samples with symmetric taps, and keeps one in two.
#include <stddef.h>

#define TAPS 16

struct decimator {
  float half[TAPS / 2];
};

void decimate_iq(const struct decimator *d, const float *in, float *out,
                 size_t outputs) {
  while (outputs--) {
    float i = 0.0f, q = 0.0f;
    for (int k = 0; k < TAPS / 2; k++) {
      const float *early = in + 2 * k, *late = in + 2 * (TAPS - 1 - k);
      i += d->half[k] * (early[0] + late[0]);
      q += d->half[k] * (early[1] + late[1]);
    }
    *out++ = i;
    *out++ = q;
    in += 4;
  }
}

#ifdef SETUP
SETUP(decimate_iq, 28, 1200, 4000000) {
  struct decimator *d = (struct decimator *)RANDOM(TAPS / 2, float, -0.1, 0.3);
  float *in = RANDOM(4 * n + 2 * TAPS, float, -1, 1),
        *out = ZEROS(2 * n, float);
  REPEAT decimate_iq(d, in, out, n);
}
#endif
