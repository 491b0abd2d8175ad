// Finds the bytes 00 00 01 that begin the next unit of a video stream.
#include <stddef.h>
#include <stdint.h>

const uint8_t *find_start_code(const uint8_t *p, const uint8_t *end) {
  for (; end - p >= 3; p++)
    if (p[0] == 0 && p[1] == 0 && p[2] == 1)
      return p;
  return end;
}

#ifdef SETUP
SETUP(find_start_code, 60, 60000, 100000000) {
  uint8_t *stream = RANDOM(n, uint8_t, 0, 255);
  // An encoder escapes the code wherever it occurs by chance.
  for (int i = 2; i < n; i++)
    if (stream[i] == 1 && stream[i - 1] == 0 && stream[i - 2] == 0)
      stream[i] = 3;
  memcpy(stream + n - 7, "\0\0\1", 3);
  ptrdiff_t *offset = ZEROS(1, ptrdiff_t);
  REPEAT *offset = find_start_code(stream, stream + n) - stream;
}
#endif
