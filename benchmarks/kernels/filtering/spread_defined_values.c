// Spreads the packed values of a nullable column to their rows, by the rows'
// definition levels. Returns the number of values consumed.
#include <stdint.h>

int spread_defined_values(const int16_t *levels, int rows, int16_t max_level,
                          const int32_t *packed, int32_t *values,
                          uint8_t *is_null) {
  const int32_t *next = packed;
  for (int r = 0; r < rows; r++) {
    if (levels[r] == max_level) {
      values[r] = *next++;
      is_null[r] = 0;
    } else {
      values[r] = 0;
      is_null[r] = 1;
    }
  }
  return (int)(next - packed);
}

#ifdef SETUP
SETUP(spread_defined_values, 60, 60000, 10000000) {
  int16_t *levels = RANDOM(n, int16_t, 0, 3);
  for (int i = 0; i < n; i++)
    levels[i] = levels[i] != 0;
  int32_t *packed = RANDOM(n, int32_t, -1000000, 1000000);
  int32_t *values = ZEROS(n, int32_t);
  uint8_t *is_null = ZEROS(n, uint8_t);
  int *used = ZEROS(1, int);
  REPEAT used[0] = spread_defined_values(levels, n, 1, packed, values, is_null);
}
#endif
