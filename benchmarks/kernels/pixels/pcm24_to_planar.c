// Converts interleaved 24-bit stereo to one array of floats for each channel.
#include <stddef.h>
#include <stdint.h>

static float read_s24(const uint8_t *p) {
  int32_t v = p[0] | p[1] << 8 | p[2] << 16;
  if (v & 0x800000)
    v -= 0x1000000;
  return v / 8388608.0f;
}

void pcm24_to_planar(float **channels, const void *data, size_t frames) {
  const uint8_t *in = data;
  for (size_t f = 0; f < frames; f++)
    for (int ch = 0; ch < 2; ch++) {
      channels[ch][f] = read_s24(in);
      in += 3;
    }
}

#ifdef SETUP
SETUP(pcm24_to_planar, 48, 2048, 7000000) {
  uint8_t *data = RANDOM(6 * n, uint8_t, 0, 255);
  float *left = ZEROS(n, float), *right = ZEROS(n, float);
  float *channels[] = {left, right};
  REPEAT pcm24_to_planar(channels, data, n);
}
#endif
