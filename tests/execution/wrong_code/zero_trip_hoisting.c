/* The loop holds an invariant store, load and division. When it runs zero times
   the flag must stay unset, the pointer may be null and the divisor zero, so
   none of them may move out of the loop without a trip-count test. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

KERNEL void kernel(int32_t *restrict out, int32_t *restrict visited,
                   const int32_t *restrict gain, int32_t divisor, int rows,
                   int cols) {
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < cols; c++) { // vectorized
      visited[r] = 1;
      out[r * cols + c] = *gain / divisor + c;
    }
}

KERNEL void kernel_empty_range(int32_t *flag) {
  for (int i = 5; i < 5; i++)
    *flag = 9;
}

int main(void) {
  static int32_t out[3 * MAXN];
  int32_t *unmapped = (int32_t *)mapGuarded() + GuardedBytes / 4;
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    int32_t visited[4] = {0, 0, 0, 0}, gain = (int32_t)(nextRandom() % 100000);
    kernel(out, unmapped, NULL, 0, 3, -n);
    kernel(out, unmapped, NULL, 0, 0, n);
    kernel(out, visited, &gain, 7, 3, n);
    kernel_empty_range(&visited[3]);
    h = hashBytes(h, visited, sizeof visited);
    h = hashBytes(h, out, sizeof out);
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
