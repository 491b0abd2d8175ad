// Copies the 64-bit values of the rows whose bit is set in a filter.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct column {
  int64_t *values;
  size_t length;
};

static inline bool get_bit(const uint8_t *bits, size_t i) {
  return (bits[i / 8] >> (i % 8)) & 1;
}

void bitmap_take(const struct column *in, const uint8_t *filter,
                 struct column *out) {
  const size_t rows = in->length;
  const int64_t *src = in->values;
  int64_t *dst = out->values;
  for (size_t row = 0; row < rows; row++)
    if (get_bit(filter, row))
      *dst++ = src[row];
  out->length = (size_t)(dst - out->values);
}

#ifdef SETUP
SETUP(bitmap_take, 64, 50000, 7000000) {
  struct column in = {RANDOM(n, int64_t, -1e12, 1e12), n};
  struct column out = {ZEROS(n, int64_t), 0};
  uint8_t *filter = RANDOM((n + 7) / 8, uint8_t, 0, 255);
  size_t *kept = ZEROS(1, size_t);
  REPEAT bitmap_take(&in, filter, &out);
  kept[0] = out.length;
}
#endif
