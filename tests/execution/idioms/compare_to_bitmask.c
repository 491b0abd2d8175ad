/* Packs one comparison result per bit. The shift by the loop counter hides that
   each word is just the vector compare mask moved to an integer register. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

KERNEL void kernel(uint64_t *restrict bitmap, const int16_t *restrict depth,
                   int16_t needed, int n) {
  for (int first = 0; first < n; first += 64) {
    int count = n - first < 64 ? n - first : 64;
    uint64_t word = 0;
    for (int bit = 0; bit < count; bit++) // vectorized
      word |= (uint64_t)(depth[first + bit] >= needed) << bit;
    bitmap[first / 64] = word;
  }
}

int main(void) {
  static uint64_t bitmap[MAXN / 64 + 2];
  int16_t *end = (int16_t *)mapGuarded() + GuardedBytes / 2;
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    int16_t *depth = end - n;
    for (int i = 0; i < n; i++)
      depth[i] = (int16_t)((int)(nextRandom() % 7) - 3);
    for (int needed = -4; needed <= 4; needed += 2) {
      kernel(bitmap, depth, (int16_t)needed, n);
      h = hashBytes(h, bitmap, sizeof bitmap);
    }
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
