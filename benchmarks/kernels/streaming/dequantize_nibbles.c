// Expands four-bit weights, in groups that share a scale and a zero point.
#include <stddef.h>
#include <stdint.h>

#define GROUP 64

void dequantize_nibbles(float *out, const uint8_t *packed, const float *scales,
                        const uint8_t *zero_points, size_t groups) {
  for (size_t g = 0; g < groups; g++) {
    const float scale = scales[g];
    const int zero = zero_points[g];
    for (int j = 0; j < GROUP / 2; j++) {
      uint8_t pair = *packed++;
      out[2 * j] = ((pair & 0x0f) - zero) * scale;
      out[2 * j + 1] = ((pair >> 4) - zero) * scale;
    }
    out += GROUP;
  }
}

#ifdef SETUP
SETUP(dequantize_nibbles, 2, 96, 340000) {
  uint8_t *packed = RANDOM(n * GROUP / 2, uint8_t, 0, 255);
  uint8_t *zero_points = RANDOM(n, uint8_t, 6, 10);
  float *scales = RANDOM(n, float, 0.001, 0.05), *out = ZEROS(n * GROUP, float);
  REPEAT dequantize_nibbles(out, packed, scales, zero_points, n);
}
#endif
