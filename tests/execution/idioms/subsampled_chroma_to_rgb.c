/* Two pixels share each chroma sample and the output is three interleaved
   bytes. x / 2 is a half-width load with each lane doubled, not a gather, and
   the three stores are one shuffled group. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

static inline uint8_t to_byte(int scaled) {
  return (uint8_t)((scaled < 0 ? 0 : scaled > 65535 ? 65535 : scaled) >> 8);
}

KERNEL void kernel(uint8_t *restrict rgb, const uint8_t *restrict luma,
                   const uint8_t *restrict blue, const uint8_t *restrict red,
                   int n) {
  for (int x = 0; x < n; x++) { // vectorized
    int y = luma[x] * 256, u = blue[x / 2] - 128, v = red[x / 2] - 128;
    rgb[3 * x] = to_byte(y + 403 * v);
    rgb[3 * x + 1] = to_byte(y - 48 * u - 120 * v);
    rgb[3 * x + 2] = to_byte(y + 475 * u);
  }
}

int main(void) {
  static uint8_t rgb[3 * MAXN], luma[MAXN], blue[MAXN];
  uint8_t *end = (uint8_t *)mapGuarded() + GuardedBytes;
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    uint8_t *red = end - (n + 1) / 2;
    for (int x = 0; x < n; x++) {
      luma[x] = (uint8_t)nextRandom();
      blue[x / 2] = (uint8_t)nextRandom();
      red[x / 2] = (uint8_t)nextRandom();
    }
    kernel(rgb, luma, blue, red, n);
    h = hashBytes(h, rgb, sizeof rgb);
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
