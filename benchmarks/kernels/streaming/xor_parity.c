// Folds a block of data into a parity block.
#include <stddef.h>

void xor_parity(unsigned char *parity, const unsigned char *data, size_t len) {
  while (len--)
    *parity++ ^= *data++;
}

#ifdef SETUP
SETUP(xor_parity, 55, 16384, 64000000) {
  uint8_t *parity = RANDOM(n, uint8_t, 0, 255);
  uint8_t *data = RANDOM(n, uint8_t, 0, 255);
  REPEAT xor_parity(parity, data, n);
}
#endif
