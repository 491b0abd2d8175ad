/* The accumulators live in memory and are updated under a condition. Forwarding
   the initial store to the load in the loop ignores the store made by an
   earlier iteration, and only the last term survives. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

KERNEL uint32_t kernel(const uint32_t *v, uint32_t cut, int n) {
  uint32_t bucket[2];
  bucket[0] = 7;
  bucket[1] = 0;
  for (int i = 0; i < n; i++) { // vectorized
    if (v[i] < cut)
      bucket[0] += v[i];
    else
      bucket[1] ^= v[i];
  }
  return bucket[0] * 31u + bucket[1];
}

int main(void) {
  static uint32_t v[MAXN];
  static const uint32_t cuts[] = {0, 50, 500, 1000};
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    for (int i = 0; i < n; i++)
      v[i] = nextRandom() % 1000;
    for (int k = 0; k < 4; k++) {
      uint32_t got = kernel(v, cuts[k], n);
      h = hashBytes(h, &got, sizeof got);
    }
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
