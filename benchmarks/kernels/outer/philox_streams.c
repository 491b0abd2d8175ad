// Makes four random words for each particle with the counter-based generator
// Philox.
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint32_t v[4];
} counter;

static inline uint32_t mulhilo(uint32_t a, uint32_t b, uint32_t *hi) {
  uint64_t product = (uint64_t)a * b;
  *hi = (uint32_t)(product >> 32);
  return (uint32_t)product;
}

static counter scramble(counter c, uint32_t k0, uint32_t k1) {
  for (int round = 0; round < 10; round++) {
    uint32_t hi0, hi1;
    uint32_t lo0 = mulhilo(0xD2511F53u, c.v[0], &hi0);
    uint32_t lo1 = mulhilo(0xCD9E8D57u, c.v[2], &hi1);
    c = (counter){{hi1 ^ c.v[1] ^ k0, lo1, hi0 ^ c.v[3] ^ k1, lo0}};
    k0 += 0x9E3779B9u;
    k1 += 0xBB67AE85u;
  }
  return c;
}

void philox_streams(uint32_t *out, const uint32_t *ids, size_t count,
                    uint32_t step, uint64_t seed) {
  for (size_t i = 0; i < count; i++) {
    counter c = {{ids[i], step, 0, 0}};
    c = scramble(c, (uint32_t)seed, (uint32_t)(seed >> 32));
    for (int j = 0; j < 4; j++)
      out[4 * i + j] = c.v[j];
  }
}

#ifdef SETUP
SETUP(philox_streams, 32, 1000, 5000000) {
  uint32_t *ids = RANDOM(n, uint32_t, 0, 100000000);
  uint32_t *out = ZEROS(4 * n, uint32_t);
  REPEAT philox_streams(out, ids, n, 1234, 0x1234567890abcdefull);
}
#endif
