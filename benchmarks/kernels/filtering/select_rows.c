// Lists the rows whose key is in a range, without branching.
#include <stddef.h>
#include <stdint.h>

size_t select_rows(uint32_t *rows, const int32_t *keys, size_t count,
                   int32_t lo, int32_t hi) {
  size_t found = 0;
  for (size_t i = 0; i < count; i++) {
    rows[found] = (uint32_t)i;
    found += (keys[i] >= lo) & (keys[i] < hi);
  }
  return found;
}

#ifdef SETUP
SETUP(select_rows, 40, 100000, 24000000) {
  int32_t *keys = RANDOM(n, int32_t, 0, 999);
  uint32_t *rows = ZEROS(n, uint32_t);
  size_t *found = ZEROS(1, size_t);
  REPEAT found[0] = select_rows(rows, keys, n, 200, 450);
}
#endif
