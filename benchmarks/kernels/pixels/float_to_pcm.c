// Rounds floating-point samples to 16 bits, with clipping.
#include <math.h>
#include <stddef.h>
#include <stdint.h>

void float_to_pcm(int16_t *pcm, const float *samples, size_t n) {
  for (size_t i = 0; i < n; i++) {
    float s = samples[i] * 32768.0f;
    s = fminf(fmaxf(s, -32768.0f), 32767.0f);
    pcm[i] = (int16_t)lrintf(s);
  }
}

#ifdef SETUP
SETUP(float_to_pcm, 48, 9600, 20000000) {
  float *samples = RANDOM(n, float, -1.1, 1.1);
  int16_t *pcm = ZEROS(n, int16_t);
  REPEAT float_to_pcm(pcm, samples, n);
}
#endif
