// Decodes big-endian 32-bit words from a byte stream.
#include <stddef.h>
#include <stdint.h>

static uint32_t load_be32(const uint8_t *p) {
  return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 |
         p[3];
}

void read_big_endian(uint32_t *words, const uint8_t *bytes, size_t count) {
  for (size_t i = 0; i < count; i++)
    words[i] = load_be32(bytes + 4 * i);
}

#ifdef SETUP
SETUP(read_big_endian, 16, 8000, 16000000) {
  uint8_t *bytes = RANDOM(4 * n, uint8_t, 0, 255);
  uint32_t *words = ZEROS(n, uint32_t);
  REPEAT read_big_endian(words, bytes, n);
}
#endif
