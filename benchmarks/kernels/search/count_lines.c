// Counts the lines of a text and finds where the last one starts.
#include <stddef.h>

size_t count_lines(const char *text, size_t len, size_t *last_start) {
  size_t lines = 0, start = 0;
  for (size_t i = 0; i < len; i++)
    if (text[i] == '\n') {
      lines++;
      start = i + 1;
    }
  *last_start = start;
  return lines;
}

#ifdef SETUP
SETUP(count_lines, 60, 200000, 96000000) {
  char *text = RANDOM(n, char, '\n', 'F');
  size_t *result = ZEROS(2, size_t);
  REPEAT result[0] = count_lines(text, n, &result[1]);
}
#endif
