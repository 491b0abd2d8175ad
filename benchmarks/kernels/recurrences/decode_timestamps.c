// Rebuilds a column of 64-bit times from zigzag-coded 16-bit differences.
#include <stddef.h>
#include <stdint.h>

struct decoder {
  int64_t last;
  size_t rows;
};

static inline int32_t unzigzag(uint32_t v) {
  return (int32_t)(v >> 1) ^ -(int32_t)(v & 1);
}

void decode_timestamps(struct decoder *d, int64_t *out, const uint16_t *codes,
                       size_t n) {
  int64_t t = d->last;
  for (size_t i = 0; i < n; ++i) {
    t += unzigzag(codes[i]);
    out[i] = t;
  }
  d->last = t;
  d->rows += n;
}

#ifdef SETUP
SETUP(decode_timestamps, 43, 3000, 10000000) {
  uint16_t *codes = RANDOM(n, uint16_t, 0, 65535);
  int64_t *out = ZEROS(n, int64_t);
  struct decoder *d = (struct decoder *)ZEROS(2, int64_t);
  REPEAT {
    d->last = 1700000000000;
    decode_timestamps(d, out, codes, n);
  }
}
#endif
