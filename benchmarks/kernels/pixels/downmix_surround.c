// Folds interleaved 5.1 audio down to stereo, with gains in Q15.
#include <stdint.h>

enum { FL, FR, CENTER, LFE, SL, SR, CHANNELS };

struct downmix {
  int16_t front, center, lfe, surround;
};

static int16_t saturate(int32_t v) {
  if (v > INT16_MAX)
    return INT16_MAX;
  if (v < INT16_MIN)
    return INT16_MIN;
  return (int16_t)v;
}

void downmix_surround(int16_t *out, const int16_t *in, unsigned frames,
                      struct downmix g) {
  for (; frames != 0; frames--, in += CHANNELS, out += 2) {
    int32_t both = in[CENTER] * g.center + in[LFE] * g.lfe + (1 << 14);
    int32_t left = both + in[FL] * g.front + in[SL] * g.surround;
    int32_t right = both + in[FR] * g.front + in[SR] * g.surround;
    out[0] = saturate(left >> 15);
    out[1] = saturate(right >> 15);
  }
}

#ifdef SETUP
SETUP(downmix_surround, 48, 1536, 6000000) {
  int16_t *in = RANDOM(6 * n, int16_t, -32768, 32767);
  int16_t *out = ZEROS(2 * n, int16_t);
  struct downmix g = {16384, 11585, 4096, 11585};
  REPEAT downmix_surround(out, in, n, g);
}
#endif
