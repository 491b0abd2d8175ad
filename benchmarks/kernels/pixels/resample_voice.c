// Plays a mono sample at another pitch, and pans it into a stereo mix.
#include <stdint.h>

#define FRAC_BITS 12

struct voice {
  const int16_t *wave;
  uint64_t position, step; // fixed point
  int left, right;         // gains out of 256
};

void resample_voice(int32_t *mix, const int32_t *bus, const struct voice *v,
                    int frames) {
  uint64_t pos = v->position;
  for (int i = 0; i < frames; i++) {
    const int16_t *s = v->wave + (pos >> FRAC_BITS);
    int frac = pos & ((1 << FRAC_BITS) - 1);
    int sample = s[0] + ((s[1] - s[0]) * frac >> FRAC_BITS);
    mix[2 * i] = bus[2 * i] + (sample * v->left >> 8);
    mix[2 * i + 1] = bus[2 * i + 1] + (sample * v->right >> 8);
    pos += v->step;
  }
}

#ifdef SETUP
SETUP(resample_voice, 48, 2000, 5500000) {
  struct voice v = {RANDOM(n + 2, int16_t, -32768, 32767), 1234, 3763, 200, 90};
  int32_t *bus = RANDOM(2 * n, int32_t, -100000, 100000),
          *mix = ZEROS(2 * n, int32_t);
  REPEAT resample_voice(mix, bus, &v, n);
}
#endif
