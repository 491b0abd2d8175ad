// Totals a column of 32-bit integers without overflow.
#include <stdint.h>

int64_t sum_column(const int32_t *begin, const int32_t *end) {
  int64_t total = 0;
  for (const int32_t *p = begin; p != end; ++p)
    total += *p;
  return total;
}

#ifdef SETUP
SETUP(sum_column, 45, 20000, 32000000) {
  int32_t *column = RANDOM(n, int32_t, -2e9, 2e9);
  int64_t *total = ZEROS(1, int64_t);
  REPEAT total[0] = sum_column(column, column + n);
}
#endif
