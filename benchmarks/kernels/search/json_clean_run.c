// Finds the first byte of a string that JSON requires to be escaped.
#include <stdbool.h>
#include <stddef.h>

static inline bool needs_escape(unsigned char c) {
  return c < 0x20 || c == '"' || c == '\\';
}

size_t json_clean_run(const char *begin, const char *end) {
  const char *p = begin;
  while (p != end && !needs_escape((unsigned char)*p))
    ++p;
  return (size_t)(p - begin);
}

#ifdef SETUP
SETUP(json_clean_run, 48, 16000, 100000000) {
  char *text = RANDOM(n, char, ']', '~');
  text[n - 3] = '"';
  size_t *run = ZEROS(1, size_t);
  REPEAT run[0] = json_clean_run(text, text + n);
}
#endif
