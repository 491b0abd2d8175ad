/* Lanes that are switched off hold a zero divisor, or INT32_MIN with -1.
   Dividing in every lane and selecting afterwards traps, both under a condition
   and in the padding lanes of the last vector. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

KERNEL void kernel(int32_t *restrict quot, const int32_t *num,
                   const int32_t *den, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (den[i] != 0 && (num[i] != INT32_MIN || den[i] != -1))
      quot[i] = num[i] / den[i];
}

KERNEL void kernel_tail(int32_t *restrict rem, const int32_t *num,
                        const int32_t *den, int n) {
  for (int i = 0; i < n; i++) // vectorized
    rem[i] = num[i] % den[i];
}

int main(void) {
  enum { LEN = MAXN + 64 };
  static int32_t num[LEN], den[LEN], out[LEN];
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    for (int i = 0; i < LEN; i++) {
      num[i] =
          i % 3 == 0 ? INT32_MIN : (int32_t)(nextRandom() % 200001) - 100000;
      den[i] = (int32_t)(nextRandom() % 7) - 3;
      out[i] = i;
    }
    kernel(out, num, den, n);
    h = hashBytes(h, out, sizeof out);
    for (int i = 0; i < LEN; i++)
      den[i] = i < n ? (int32_t)(nextRandom() % 97) + 1 : 0;
    kernel_tail(out, num, den, n);
    h = hashBytes(h, out, sizeof out);
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
