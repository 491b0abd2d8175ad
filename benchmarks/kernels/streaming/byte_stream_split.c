// Scatters the bytes of 32-bit values into four streams, which compress better.
#include <stdint.h>

#define STREAMS 4

void byte_stream_split(const void *values, int64_t count, uint8_t *out) {
  const uint8_t *raw = values;
  for (int64_t i = 0; i < count; ++i)
    for (int s = 0; s < STREAMS; ++s)
      out[s * count + i] = raw[i * STREAMS + s];
}

#ifdef SETUP
SETUP(byte_stream_split, 50, 3000, 12000000) {
  float *values = RANDOM(n, float, -100, 100);
  uint8_t *out = ZEROS(STREAMS * n, uint8_t);
  REPEAT byte_stream_split(values, n, out);
}
#endif
