/* A bool holds one bit but occupies a byte, and a bit-field is narrower than
   its storage. Vectors of 1-bit or 6-bit lanes are packed differently from the
   arrays, and neighbouring fields and sign bits must survive. */
#include "tests/execution/harness/sizes.h"

#include <stdbool.h>
#include <stdio.h>

struct cell {
  unsigned int level : 6;
  signed int drift : 5;
  unsigned int tag : 21;
};

KERNEL void kernel(struct cell *restrict cells, const bool *restrict active,
                   bool *restrict falling, int n) {
  for (int i = 0; i < n; i++) {
    if (active[i])
      cells[i].level += cells[i].drift;
    falling[i] = cells[i].drift < 0;
  }
}

KERNEL void kernel_bools(bool *restrict out, const bool *restrict a,
                         const uint8_t *restrict b, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = a[i] != (bool)(b[i] & 6);
}

int main(void) {
  static struct cell cells[MAXN];
  static bool active[MAXN], falling[MAXN], mixed[MAXN];
  static uint8_t raw[MAXN];
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    for (int i = 0; i < MAXN; i++) {
      cells[i].level = nextRandom() % 64;
      cells[i].drift = (int)(nextRandom() % 32) - 16;
      cells[i].tag = nextRandom() % (1u << 21);
      active[i] = nextRandom() & 1;
      raw[i] = (uint8_t)nextRandom();
    }
    kernel(cells, active, falling, n);
    kernel_bools(mixed, falling, raw, n);
    for (int i = 0; i < MAXN; i++) {
      int32_t fields[3] = {cells[i].level, cells[i].drift, cells[i].tag};
      h = hashBytes(h, fields, sizeof fields);
    }
    h = hashBytes(h, falling, sizeof falling);
    h = hashBytes(h, mixed, sizeof mixed);
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
