/* The loops cover only part of a larger array, one of them in steps of three.
   Masking by the array's size instead of the loop bound, or treating the step
   as one, overwrites elements the loop never visits. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

enum { CAPACITY = 1280 };
uint32_t table[CAPACITY];

KERNEL void kernel(int n) {
  for (int i = 0; i < n; i++) // vectorized
    table[i] = table[i] * 5u + 1u;
}

KERNEL void kernel_step3(int n) {
  for (int i = -7; i < n - 7; i += 3) // vectorized
    table[i + 9] ^= 0x5a5a5a5au;
}

KERNEL void kernel_fixed_count(void) {
  for (int i = 0; i < 21; i++) // vectorized
    table[i] += 17u;
}

int main(void) {
  for (int i = 0; i < CAPACITY; i++)
    table[i] = nextRandom();
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    kernel(n);
    h = hashBytes(h, table, sizeof table);
    kernel_step3(n);
    h = hashBytes(h, table, sizeof table);
    kernel_fixed_count();
    h = hashBytes(h, table, sizeof table);
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
