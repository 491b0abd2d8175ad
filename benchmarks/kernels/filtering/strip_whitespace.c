// Removes white space from a buffer of text in place.
#include <stdbool.h>
#include <stddef.h>

static bool is_space(char c) {
  return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

size_t strip_whitespace(char *text, size_t len) {
  char *out = text;
  for (size_t i = 0; i < len; i++)
    if (!is_space(text[i]))
      *out++ = text[i];
  return out - text;
}

#ifdef SETUP
SETUP(strip_whitespace, 60, 200000, 48000000) {
  char *original = RANDOM(n, char, '\t', '0'), *text = ZEROS(n, char);
  size_t *len = ZEROS(1, size_t);
  REPEAT len[0] = strip_whitespace(memcpy(text, original, n), n);
}
#endif
