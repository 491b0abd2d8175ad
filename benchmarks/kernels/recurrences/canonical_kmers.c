// Packs each window of k bases, or its opposite strand if that is smaller.
#include <stdint.h>

void canonical_kmers(uint32_t *kmers, const uint8_t *bases, int len, int k) {
  const uint32_t mask = (1u << 2 * k) - 1;
  const int top = 2 * (k - 1);
  uint32_t forward = 0, reverse = 0;
  for (int i = 0; i < len; i++) {
    uint32_t b = bases[i] & 3;
    forward = (forward << 2 | b) & mask;
    reverse = reverse >> 2 | (3 - b) << top;
    if (i >= k - 1)
      kmers[i - k + 1] = forward < reverse ? forward : reverse;
  }
}

#ifdef SETUP
SETUP(canonical_kmers, 60, 6000, 20000000) {
  uint8_t *bases = RANDOM(n, uint8_t, 0, 3);
  uint32_t *kmers = ZEROS(n - 14, uint32_t);
  REPEAT canonical_kmers(kmers, bases, n, 15);
}
#endif
