// Finds the last coefficient of each block that is not zero.
#include <stdint.h>

#define BLOCK 64

static int last_nonzero(const int16_t *coef) {
  int i = BLOCK - 1;
  while (i >= 0 && coef[i] == 0)
    i--;
  return i;
}

void last_coefficients(int8_t *last, const int16_t *coefs, unsigned blocks) {
  for (unsigned b = 0; b < blocks; b++)
    last[b] = last_nonzero(coefs + b * BLOCK);
}

#ifdef SETUP
SETUP(last_coefficients, 6, 4000, 750000) {
  int16_t *coefs = RANDOM(n * BLOCK, int16_t, -9, 9);
  int8_t *last = RANDOM(n, int8_t, 0, 40);
  for (int b = 0; b < n; b++)
    for (int i = last[b]; i < BLOCK; i++)
      coefs[b * BLOCK + i] = 0;
  REPEAT last_coefficients(last, coefs, n);
}
#endif
