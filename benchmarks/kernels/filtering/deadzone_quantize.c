// Quantizes the transform coefficients that lie outside a dead zone, zeroes
// the rest, and counts the levels that are not zero.
#include <stdint.h>

typedef struct {
  const uint16_t *reciprocal, *bias;
  int deadzone;
} quantizer;

int deadzone_quantize(int16_t *levels, const int16_t *coeffs, int blocks,
                      const quantizer *q) {
  int nonzero = 0;
  while (blocks--) {
    for (int i = 0; i < 64; i++) {
      int c = coeffs[i], level = 0;
      if (c > q->deadzone)
        level = (c + q->bias[i]) * q->reciprocal[i] >> 16;
      else if (c < -q->deadzone)
        level = -((q->bias[i] - c) * q->reciprocal[i] >> 16);
      levels[i] = (int16_t)level;
      if (level)
        nonzero++;
    }
    coeffs += 64;
    levels += 64;
  }
  return nonzero;
}

#ifdef SETUP
SETUP(deadzone_quantize, 1, 800, 250000) {
  quantizer q = {.deadzone = 60};
  q.reciprocal = RANDOM(64, uint16_t, 600, 4000);
  q.bias = RANDOM(64, uint16_t, 4, 30);
  int16_t *coeffs = RANDOM(64 * n, int16_t, -100, 100);
  int16_t *levels = ZEROS(64 * n, int16_t);
  int *nonzero = ZEROS(1, int);
  REPEAT nonzero[0] = deadzone_quantize(levels, coeffs, n, &q);
}
#endif
