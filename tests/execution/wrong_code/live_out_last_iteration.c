/* Values from the last two iterations and the counter are used after the loop.
   With a masked tail they come from the last active lane, not the last lane,
   and must not be reloaded from a rounded-up index. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

KERNEL int kernel(uint32_t *restrict dst, const uint32_t *restrict src,
                  uint32_t *restrict after, int n) {
  uint32_t newest = 111, older = 222;
  int i;
  for (i = 0; i < n; i++) { // vectorized
    older = newest;
    newest = src[i];
    dst[i] = newest >> 3;
  }
  after[0] = newest;
  after[1] = older;
  return i;
}

int main(void) {
  static uint32_t dst[MAXN];
  uint32_t *end = (uint32_t *)mapGuarded() + GuardedBytes / 4;
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    uint32_t *src = end - n, after[2];
    for (int i = 0; i < n; i++)
      src[i] = nextRandom();
    int count = kernel(dst, src, after, n);
    h = hashBytes(h, &count, sizeof count);
    h = hashBytes(h, after, sizeof after);
    h = hashBytes(h, dst, sizeof dst);
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
