// Splits interleaved 16-bit audio into a floating-point plane for each channel.
#include <stdint.h>

void split_channels(float **planes, const int16_t *pcm, int channels,
                    int frames) {
  for (int c = 0; c < channels; c++)
    for (int i = 0; i < frames; i++)
      planes[c][i] = pcm[i * channels + c] * (1.0f / 32768);
}

#ifdef SETUP
SETUP(split_channels, 32, 4800, 10000000) {
  int16_t *pcm = RANDOM(2 * n, int16_t, -32768, 32767);
  float *planes[] = {ZEROS(n, float), ZEROS(n, float)};
  REPEAT split_channels(planes, pcm, 2, n);
}
#endif
