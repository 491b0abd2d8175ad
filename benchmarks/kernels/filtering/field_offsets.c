// Records where each field of unquoted, delimited text ends.
#include <stdint.h>

uint32_t field_offsets(uint32_t *ends, const char *text, uint32_t size,
                       char delimiter) {
  uint32_t *out = ends;
  for (uint32_t pos = 0; pos != size; ++pos) {
    const char c = text[pos];
    if (c == delimiter || c == '\n')
      *out++ = pos;
  }
  return (uint32_t)(out - ends);
}

#ifdef SETUP
SETUP(field_offsets, 61, 80000, 60000000) {
  char *text = RANDOM(n, char, 0, 63);
  for (int i = 0; i < n; i++)
    text[i] = text[i] == 0 ? '\n' : text[i] < 8 ? ',' : '0' + text[i] % 10;
  uint32_t *ends = ZEROS(n / 6 + 64, uint32_t), *count = ZEROS(1, uint32_t);
  REPEAT *count = field_offsets(ends, text, n, ',');
}
#endif
