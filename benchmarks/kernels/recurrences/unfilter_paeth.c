// Undoes PNG's Paeth filter on a row of RGBA pixels.
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define BPP 4

static int paeth(int left, int up, int corner) {
  int to_left = abs(up - corner);
  int to_up = abs(left - corner);
  int to_corner = abs(left + up - 2 * corner);
  if (to_left <= to_up && to_left <= to_corner)
    return left;
  return to_up <= to_corner ? up : corner;
}

void unfilter_paeth(uint8_t *row, const uint8_t *coded, const uint8_t *above,
                    size_t bytes) {
  size_t i;
  for (i = 0; i < BPP; i++)
    row[i] = (uint8_t)(coded[i] + above[i]);
  for (; i < bytes; i++)
    row[i] =
        (uint8_t)(coded[i] + paeth(row[i - BPP], above[i], above[i - BPP]));
}

#ifdef SETUP
SETUP(unfilter_paeth, 64, 60000, 20000000) {
  uint8_t *coded = RANDOM(n, uint8_t, 0, 255);
  uint8_t *above = RANDOM(n, uint8_t, 0, 255);
  uint8_t *row = ZEROS(n, uint8_t);
  REPEAT unfilter_paeth(row, coded, above, n);
}
#endif
