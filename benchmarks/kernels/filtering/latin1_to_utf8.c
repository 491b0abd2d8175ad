// Re-encodes Latin-1 text, in which each accented letter becomes two bytes.
#include <stddef.h>
#include <stdint.h>

size_t latin1_to_utf8(uint8_t *dst, const uint8_t *src, size_t len) {
  size_t o = 0;
  for (size_t i = 0; i < len; i++) {
    uint8_t c = src[i];
    if (c < 0x80) {
      dst[o++] = c;
    } else {
      dst[o++] = 0xc0 | c >> 6;
      dst[o++] = 0x80 | (c & 0x3f);
    }
  }
  return o;
}

#ifdef SETUP
SETUP(latin1_to_utf8, 55, 60000, 33000000) {
  uint8_t *src = RANDOM(n, uint8_t, 32, 134), *dst = ZEROS(2 * n, uint8_t);
  for (int i = 0; i < n; i++)
    src[i] += src[i] > 126 ? 100 : 0;
  size_t *size = ZEROS(1, size_t);
  REPEAT *size = latin1_to_utf8(dst, src, n);
}
#endif
