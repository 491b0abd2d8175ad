/* A search that stops at the first match can compare a vector at a time. The
   limit may overstate the buffer when a match is certain, so loads must be
   aligned, first-faulting or otherwise kept from crossing into the next page.
 */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

KERNEL int kernel(const uint16_t *text, uint16_t wanted, int limit) {
  for (int i = 0; i < limit; i++) // vectorized
    if (text[i] == wanted)
      return i;
  return -1;
}

int main(void) {
  uint16_t *end = (uint16_t *)mapGuarded() + GuardedBytes / 2;
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    uint16_t *text = end - n;
    for (int i = 0; i < n; i++)
      text[i] = (uint16_t)(nextRandom() % 1000 + 10);
    int at = kernel(text, 7, n);
    h = hashBytes(h, &at, sizeof at);
    const int spots[] = {n - 1, n / 2, n / 3, 0};
    for (int k = 0; n > 0 && k < 4; k++) {
      text[spots[k]] = 7;
      at = kernel(text, 7, n);
      h = hashBytes(h, &at, sizeof at);
      at = kernel(text, 7, n + 5000);
      h = hashBytes(h, &at, sizeof at);
    }
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
