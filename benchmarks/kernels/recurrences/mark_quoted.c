// Flags the characters of delimited text that lie between quotation marks.
#include <stdbool.h>
#include <stddef.h>

bool mark_quoted(unsigned char *flags, const char *text, size_t size,
                 bool inside) {
  for (size_t i = 0; i < size; ++i) {
    if (text[i] == '"')
      inside = !inside;
    flags[i] = inside;
  }
  return inside;
}

#ifdef SETUP
SETUP(mark_quoted, 62, 60000, 50000000) {
  char *text = RANDOM(n, char, ' ', '9');
  unsigned char *flags = ZEROS(n, unsigned char);
  int *inside = ZEROS(1, int);
  REPEAT *inside = mark_quoted(flags, text, n, true);
}
#endif
