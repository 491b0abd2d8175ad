// Counts the bytes that two strings share at their start, as a compressor does.
#include <stddef.h>
#include <stdint.h>

size_t match_length(const uint8_t *a, const uint8_t *b, size_t limit) {
  size_t len = 0;
  while (len < limit && a[len] == b[len])
    len++;
  return len;
}

#ifdef SETUP
SETUP(match_length, 40, 16000, 64000000) {
  uint8_t *a = RANDOM(n, uint8_t, 0, 255), *b = ZEROS(n, uint8_t);
  size_t *len = ZEROS(1, size_t);
  memcpy(b, a, n - n / 8);
  REPEAT len[0] = match_length(a, b, n);
}
#endif
