/* Keeps the selected rows of a column: a compressing store plus a count of the
   mask. The output has room for exactly the rows kept, so storing a whole
   vector at the output position would fault. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

KERNEL int kernel(uint64_t *restrict out, const uint64_t *restrict column,
                  const uint8_t *restrict selected, int n) {
  int kept = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (selected[i])
      out[kept++] = column[i];
  return kept;
}

int main(void) {
  static uint64_t column[MAXN];
  static uint8_t selected[MAXN];
  static const uint32_t sixteenths[] = {0, 1, 8, 15, 16};
  uint64_t *end = (uint64_t *)mapGuarded() + GuardedBytes / 8;
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    for (int k = 0; k < 5; k++) {
      int room = 0;
      for (int i = 0; i < n; i++) {
        column[i] = nextRandom() * UINT64_C(0x9e3779b97f4a7c15);
        selected[i] = nextRandom() % 16 < sixteenths[k];
        room += selected[i];
      }
      int kept = kernel(end - room, column, selected, n);
      h = hashBytes(h, &kept, sizeof kept);
      h = hashBytes(h, end - room, (size_t)room * sizeof *end);
    }
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
