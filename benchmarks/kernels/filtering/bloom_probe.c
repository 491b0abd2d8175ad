// Keeps the rows of a selection whose hashes may be in a Bloom filter.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const uint32_t *words;
  unsigned shift;
} bloom;

static bool may_contain(const bloom *f, uint32_t hash) {
  uint32_t bits = 1u << (hash & 31) | 1u << (hash >> 5 & 31);
  return (f->words[hash >> f->shift] & bits) == bits;
}

size_t bloom_probe(const bloom *filter, const uint32_t *hashes,
                   const uint32_t *rows, size_t count, uint32_t *kept) {
  size_t k = 0;
  for (size_t i = 0; i < count; i++) {
    kept[k] = rows[i];
    k += may_contain(filter, hashes[i]);
  }
  return k;
}

#ifdef SETUP
SETUP(bloom_probe, 41, 50000, 8000000) {
  bloom filter = {RANDOM(4096, uint32_t, 0, UINT32_MAX), 20};
  uint32_t *hashes = RANDOM(n, uint32_t, 0, UINT32_MAX);
  uint32_t *rows = RANDOM(n, uint32_t, 0, 1e9), *kept = ZEROS(n, uint32_t);
  size_t *count = ZEROS(1, size_t);
  REPEAT *count = bloom_probe(&filter, hashes, rows, n, kept);
}
#endif
