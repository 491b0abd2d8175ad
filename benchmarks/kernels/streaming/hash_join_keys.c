// Hashes a two-column join key, and picks each row's partition.
#include <stdint.h>

#define ROTL32(x, r) ((x) << (r) | (x) >> (32 - (r)))

struct batch {
  const int32_t *customer;
  const int64_t *order;
  uint32_t *hash;
  uint8_t *partition;
  int rows;
};

static uint32_t absorb(uint32_t h, uint32_t word) {
  h ^= word * 0x9e3779b1u;
  return ROTL32(h, 13) * 0x2c9277b5u;
}

void hash_join_keys(struct batch *b, uint32_t seed, unsigned partitions) {
  const int rows = b->rows;
  for (int r = 0; r < rows; r++) {
    uint64_t order = b->order[r];
    uint32_t h = absorb(seed, b->customer[r]);
    h = absorb(absorb(h, (uint32_t)order), order >> 32);
    b->hash[r] = h ^ h >> 15;
  }
  for (int r = 0; r < rows; r++)
    b->partition[r] = (uint64_t)b->hash[r] * partitions >> 32;
}

#ifdef SETUP
SETUP(hash_join_keys, 39, 2048, 6000000) {
  struct batch b = {.rows = n};
  b.customer = RANDOM(n, int32_t, 0, 1000000);
  b.order = RANDOM(n, int64_t, 0, 1e15);
  b.hash = ZEROS(n, uint32_t);
  b.partition = ZEROS(n, uint8_t);
  REPEAT hash_join_keys(&b, 42, 48);
}
#endif
