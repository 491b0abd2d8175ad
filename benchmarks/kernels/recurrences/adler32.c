// Computes the Adler-32 checksum, in blocks too short for its sums to overflow.
#include <stddef.h>
#include <stdint.h>

uint32_t adler32(const uint8_t *data, size_t len) {
  uint32_t a = 1, b = 0;
  while (len > 0) {
    size_t block = len < 5552 ? len : 5552;
    len -= block;
    do {
      a += *data++;
      b += a;
    } while (--block);
    a %= 65521;
    b %= 65521;
  }
  return b << 16 | a;
}

#ifdef SETUP
SETUP(adler32, 60, 32768, 96000000) {
  uint8_t *data = RANDOM(n, uint8_t, 0, 255);
  uint32_t *sum = ZEROS(1, uint32_t);
  REPEAT sum[0] = adler32(data, n);
}
#endif
