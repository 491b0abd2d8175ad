// Expands telephone samples from logarithmic bytes to 16-bit PCM.
#include <stddef.h>
#include <stdint.h>

enum { BIAS = 132 };

static int16_t expand(uint8_t code) {
  code = ~code;
  int exponent = (code >> 4) & 7, mantissa = code & 15;
  int magnitude = ((mantissa * 8 + BIAS) << exponent) - BIAS;
  if (code & 0x80)
    return -magnitude;
  return magnitude;
}

void mulaw_decode(int16_t *pcm, const uint8_t *payload, size_t len) {
  const uint8_t *end = payload + len;
  while (payload < end)
    *pcm++ = expand(*payload++);
}

#ifdef SETUP
SETUP(mulaw_decode, 40, 50000, 33000000) {
  uint8_t *payload = RANDOM(n, uint8_t, 0, 255);
  int16_t *pcm = ZEROS(n, int16_t);
  REPEAT mulaw_decode(pcm, payload, n);
}
#endif
