// Measures the power of a block of samples at each of several frequencies.
#include <stdint.h>

struct tone {
  float coeff; // twice the cosine of the angular frequency
  float power;
};

void goertzel_tones(struct tone *tones, unsigned num_tones,
                    const int16_t *samples, unsigned num_samples) {
  for (struct tone *t = tones; t != tones + num_tones; ++t) {
    float s1 = 0, s2 = 0;
    for (unsigned i = 0; i < num_samples; ++i) {
      float s0 = samples[i] * (1.0f / 32768) + t->coeff * s1 - s2;
      s2 = s1;
      s1 = s0;
    }
    t->power = s1 * s1 + s2 * s2 - t->coeff * s1 * s2;
  }
}

#ifdef SETUP
SETUP(goertzel_tones, 16, 96, 2400) {
  struct tone *tones = (struct tone *)RANDOM(2 * n, float, -1.9, 1.9);
  int16_t *samples = RANDOM(4 * n, int16_t, -20000, 20000);
  REPEAT goertzel_tones(tones, n, samples, 4 * n);
}
#endif
