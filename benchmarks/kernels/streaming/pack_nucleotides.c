// Packs a sequence of A, C, G and T, in either case, four bases to a byte.
#include <stddef.h>
#include <stdint.h>

static inline unsigned base_code(char c) {
  unsigned bits = ((unsigned char)c >> 1) & 3;
  return bits ^ (bits >> 1);
}

void pack_nucleotides(uint8_t *packed, const char *seq, size_t length) {
  for (; length >= 4; length -= 4, seq += 4)
    *packed++ = (uint8_t)(base_code(seq[0]) << 6 | base_code(seq[1]) << 4 |
                          base_code(seq[2]) << 2 | base_code(seq[3]));
  if (length) {
    unsigned last = 0;
    for (size_t i = 0; i < length; i++)
      last |= base_code(seq[i]) << (6 - 2 * i);
    *packed = (uint8_t)last;
  }
}

#ifdef SETUP
SETUP(pack_nucleotides, 63, 20001, 80000000) {
  char *seq = RANDOM(n, char, 0, 7);
  for (int i = 0; i < n; i++)
    seq[i] = "ACGTacgt"[(int)seq[i]];
  uint8_t *packed = ZEROS((n + 3) / 4, uint8_t);
  REPEAT pack_nucleotides(packed, seq, n);
}
#endif
