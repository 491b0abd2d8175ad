// Encodes linear light on a 10-bit scale with the transfer function of HDR
// video.
#include <math.h>
#include <stddef.h>

#define M1 0.1593017578125f
#define M2 78.84375f
#define C1 0.8359375f
#define C2 18.8515625f
#define C3 18.6875f

static inline float encode(float light) {
  float p = powf(fminf(fmaxf(light, 0.0f), 1.0f), M1);
  return powf((C1 + C2 * p) / (1.0f + C3 * p), M2);
}

void perceptual_quantizer(float *codes, const float *nits, size_t count) {
  while (count--)
    *codes++ = encode(*nits++ * 1e-4f) * 876.0f + 64.0f;
}

#ifdef SETUP
SETUP(perceptual_quantizer, 48, 3840, 5000000) {
  float *nits = RANDOM(n, float, 0.01, 4000);
  float *codes = ZEROS(n, float);
  REPEAT perceptual_quantizer(codes, nits, n);
}
#endif
