// Lists the pixels of a row that pass the quick test of the FAST detector:
// two neighbouring compass points are both brighter or both darker.
#include <stdint.h>

int corner_candidates(const uint8_t *row, int stride, int width, int threshold,
                      int *columns) {
  int count = 0;
  for (int x = 3; x < width - 3; x++) {
    const uint8_t *p = row + x;
    int hi = *p + threshold, lo = *p - threshold;
    int north = p[-3 * stride], south = p[3 * stride];
    int west = p[-3], east = p[3];
    int brighter = (north > hi || south > hi) && (west > hi || east > hi);
    int darker = (north < lo || south < lo) && (west < lo || east < lo);
    if (!brighter && !darker)
      continue;
    columns[count++] = x;
  }
  return count;
}

#ifdef SETUP
SETUP(corner_candidates, 64, 50000, 10000000) {
  uint8_t *image = RANDOM(7 * n, uint8_t, 90, 160);
  int *columns = ZEROS(n, int), *count = ZEROS(1, int);
  REPEAT count[0] = corner_candidates(image + 3 * n, n, n, 40, columns);
}
#endif
