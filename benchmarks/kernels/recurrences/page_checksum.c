// Checksums a database page with 32 interleaved multiply-and-shift hashes.
#include <stddef.h>
#include <stdint.h>

#define WAYS 32
#define MIX(h, word)                                                           \
  do {                                                                         \
    uint32_t t_ = (h) ^ (word);                                                \
    (h) = (t_ * 0x9e3779b1u) ^ (t_ >> 15);                                     \
  } while (0)

uint32_t page_checksum(const uint32_t *page, size_t words, uint32_t seed) {
  uint32_t state[WAYS];
  for (unsigned w = 0; w < WAYS; w++)
    state[w] = seed + w * 0x85ebca6bu;
  for (size_t rows = words / WAYS; rows > 0; rows--)
    for (unsigned w = 0; w < WAYS; w++)
      MIX(state[w], *page++);
  uint32_t sum = 0;
  for (unsigned w = 0; w < WAYS; w++) {
    MIX(state[w], 0);
    sum ^= state[w];
  }
  return sum;
}

#ifdef SETUP
SETUP(page_checksum, 64, 2048, 25600000) {
  uint32_t *page = RANDOM(n, uint32_t, 0, UINT32_MAX);
  uint32_t *sum = ZEROS(1, uint32_t);
  REPEAT sum[0] = page_checksum(page, n, 77);
}
#endif
