/* sqrtf may set errno, which keeps a call and a branch in the loop. A vector
   square root with a scalar fallback for negative lanes gives the same result.
 */
#include "tests/execution/harness/sizes.h"

#include <math.h>
#include <stdio.h>

KERNEL void kernel(float *restrict deviation, const float *restrict variance,
                   float gain, int n) {
  for (int i = 0; i < n; i++) // vectorized
    deviation[i] = gain * sqrtf(variance[i]);
}

int main(void) {
  static float variance[MAXN], deviation[MAXN];
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    for (int i = 0; i < n; i++)
      variance[i] =
          i % 11 == 5 ? -0.0f : (float)(nextRandom() % 1000000) / 64.0f;
    kernel(deviation, variance, 1.7f, n);
    h = hashBytes(h, deviation, sizeof deviation);
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
