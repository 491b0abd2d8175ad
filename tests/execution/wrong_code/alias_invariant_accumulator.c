/* The accumulator's address is fixed in the inner loop, but it may lie inside
   the array being summed. Keeping it in a register, or leaving it out of the
   run-time overlap check, reads a stale value. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

KERNEL void kernel(uint32_t *total, const uint32_t *item, int rows, int n) {
  for (int r = 0; r < rows; r++) // vectorized
    for (int i = 0; i < n; i++) // vectorized
      total[r] += item[i] ^ (uint32_t)r;
}

int main(void) {
  static uint32_t pool[MAXN + 32];
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    const int offsets[] = {-8, -2, 0, 1, 5, n / 2, n - 1, n + 4};
    for (int k = 0; k < 8; k++) {
      for (int i = 0; i < MAXN + 32; i++)
        pool[i] = nextRandom();
      kernel(pool + 8 + offsets[k], pool + 8, 4, n);
      h = hashBytes(h, pool, sizeof pool);
    }
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
