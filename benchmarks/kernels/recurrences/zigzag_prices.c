// Rebuilds a column of prices from zigzag-coded 16-bit changes in ticks.
#include <stddef.h>
#include <stdint.h>

struct price_block {
  int32_t first, tick;
  size_t count;
  const uint16_t *changes;
};

static inline int32_t unzigzag(uint32_t z) {
  return (int32_t)(z >> 1) ^ -(int32_t)(z & 1);
}

void zigzag_prices(const struct price_block *block, int32_t *prices) {
  const uint16_t *in = block->changes;
  int32_t price = block->first;
  for (size_t left = block->count; left; left--) {
    price += unzigzag(*in++) * block->tick;
    *prices++ = price;
  }
}

#ifdef SETUP
SETUP(zigzag_prices, 64, 4096, 16000000) {
  struct price_block block = {5000000, 5, n, RANDOM(n, uint16_t, 0, 40)};
  int32_t *prices = ZEROS(n, int32_t);
  REPEAT zigzag_prices(&block, prices);
}
#endif
