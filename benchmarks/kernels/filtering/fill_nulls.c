// Spreads a column's stored values over its rows, with a default for nulls.
#include <stddef.h>
#include <stdint.h>

void fill_nulls(int32_t *rows, const int32_t *stored, const uint8_t *present,
                size_t n, int32_t fallback) {
  for (size_t i = 0; i < n; i++)
    rows[i] = present[i] ? *stored++ : fallback;
}

#ifdef SETUP
SETUP(fill_nulls, 40, 100000, 16000000) {
  int32_t *stored = RANDOM(n, int32_t, 0, 1e9), *rows = ZEROS(n, int32_t);
  uint8_t *present = RANDOM(n, uint8_t, 0, 3);
  REPEAT fill_nulls(rows, stored, present, n, -1);
}
#endif
