// Follows the envelope of each interleaved channel, and turns loud ones down.
#include <math.h>

typedef struct {
  float attack, release, ceiling;
  int channels;
  float *envelope;
} limiter;

void limit_channels(limiter *lim, const float *in, float *out, int frames) {
  const int nch = lim->channels;
  for (int ch = 0; ch < nch; ch++) {
    const float *src = in + ch;
    float *dst = out + ch;
    float env = lim->envelope[ch];
    for (int f = 0; f < frames; f++) {
      float x = src[f * nch], level = fabsf(x);
      env += (level > env ? lim->attack : lim->release) * (level - env);
      dst[f * nch] = env > lim->ceiling ? x * lim->ceiling / env : x;
    }
    lim->envelope[ch] = env;
  }
}

#ifdef SETUP
SETUP(limit_channels, 32, 2048, 350000) {
  limiter lim = {0.3f, 0.02f, 0.8f, 32, RANDOM(32, float, 0.5, 1)};
  float *in = RANDOM(32 * n, float, -1, 1), *out = ZEROS(32 * n, float);
  REPEAT limit_channels(&lim, in, out, n);
}
#endif
