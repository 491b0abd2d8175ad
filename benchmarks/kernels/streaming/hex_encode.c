// Writes each byte of a blob as two hexadecimal digits.
#include <stddef.h>

char *hex_encode(char *out, const void *blob, size_t size) {
  static const char digits[] = "0123456789abcdef";
  for (const unsigned char *p = blob; size != 0; size--, p++) {
    *out++ = digits[*p >> 4];
    *out++ = digits[*p & 15];
  }
  return out;
}

#ifdef SETUP
SETUP(hex_encode, 32, 8000, 33000000) {
  unsigned char *blob = RANDOM(n, unsigned char, 0, 255);
  char *text = ZEROS(2 * n + 1, char);
  REPEAT *hex_encode(text, blob, n) = '\n';
}
#endif
