// Encodes whole groups of three bytes as Base64.
#include <stddef.h>
#include <stdint.h>

static const char alphabet[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

size_t base64_encode(char *out, const uint8_t *in, size_t len) {
  char *p = out;
  while (len >= 3) {
    uint32_t group = (uint32_t)in[0] << 16 | in[1] << 8 | in[2];
    *p++ = alphabet[group >> 18];
    *p++ = alphabet[(group >> 12) & 63];
    *p++ = alphabet[(group >> 6) & 63];
    *p++ = alphabet[group & 63];
    in += 3;
    len -= 3;
  }
  return (size_t)(p - out);
}

#ifdef SETUP
SETUP(base64_encode, 32, 4000, 14000000) {
  uint8_t *in = RANDOM(3 * n, uint8_t, 0, 255);
  char *out = ZEROS(4 * n, char);
  size_t *written = ZEROS(1, size_t);
  REPEAT written[0] = base64_encode(out, in, 3 * n);
}
#endif
