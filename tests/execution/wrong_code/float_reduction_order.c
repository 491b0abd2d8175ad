/* Floating-point sums, products and repeated increments round at every step.
   Partial results per lane, or start + i * step in place of the increment,
   change the bits unless the user has allowed reassociation. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

KERNEL float kernel(const float *x, int n) {
  float sum = 0.0f;
  for (int i = 0; i < n; i++) // vectorized
    sum += x[i];
  return sum;
}

KERNEL float kernel_product(const float *x, int n) {
  float product = 1.0f;
  for (int i = 0; i < n; i++) // vectorized
    product *= x[i];
  return product;
}

KERNEL void kernel_ramp(float *out, float at, float step, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    out[i] = at;
    at += step;
  }
}

int main(void) {
  static float x[MAXN];
  static const float scales[] = {0x1p-10f, 1.0f, 0x1p12f};
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    float got[2];
    for (int i = 0; i < n; i++)
      x[i] = (float)((int)(nextRandom() % 20001) - 10000) * scales[i % 3];
    got[0] = kernel(x, n);
    for (int i = 0; i < n; i++)
      x[i] = (float)(nextRandom() % 2001 + 15384) / 16384.0f;
    got[1] = kernel_product(x, n);
    kernel_ramp(x, -3.0f, 0.1f, n);
    h = hashBytes(h, got, sizeof got);
    h = hashBytes(h, x, (size_t)n * sizeof *x);
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
