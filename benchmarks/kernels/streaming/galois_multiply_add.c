// Adds a multiple of a data shard to a Reed-Solomon parity shard, with one
// table of products for each half of a byte.
#include <stddef.h>
#include <stdint.h>

struct gf_factor {
  uint8_t low[16];
  uint8_t high[16];
};

void galois_multiply_add(const struct gf_factor *f, const uint8_t *data,
                         uint8_t *parity, size_t size) {
  for (size_t i = 0; i < size; i++) {
    uint8_t b = data[i];
    parity[i] ^= f->low[b & 0x0f] ^ f->high[b >> 4];
  }
}

#ifdef SETUP
SETUP(galois_multiply_add, 64, 8192, 50000000) {
  struct gf_factor *f = (struct gf_factor *)RANDOM(32, uint8_t, 0, 255);
  uint8_t *data = RANDOM(n, uint8_t, 0, 255);
  uint8_t *parity = RANDOM(n, uint8_t, 0, 255);
  REPEAT galois_multiply_add(f, data, parity, n);
}
#endif
