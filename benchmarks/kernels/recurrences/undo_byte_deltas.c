// Restores a row of bytes that was stored as differences, in place.
#include <stddef.h>

void undo_byte_deltas(unsigned char *row, size_t len) {
  for (size_t i = 1; i < len; i++)
    row[i] += row[i - 1];
}

#ifdef SETUP
SETUP(undo_byte_deltas, 60, 16000, 96000000) {
  uint8_t *row = RANDOM(n, uint8_t, 0, 255);
  REPEAT undo_byte_deltas(row, n);
}
#endif
