/* The innermost loops are a short floating-point sum into a local variable. The
   column loop around them is the one to vectorize: each lane gets its own sum,
   and the order of the additions stays the same. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

enum { PITCH = 1008, TAPS = 5 };

KERNEL void kernel(float (*restrict out)[PITCH], float (*restrict in)[PITCH],
                   float (*restrict weight)[TAPS], int rows, int cols) {
  for (int y = 0; y < rows; y++)
    for (int x = 0; x < cols; x++) { // vectorized
      float total = 0.0f;
      for (int dy = 0; dy < TAPS; dy++) // vectorized
        for (int dx = 0; dx < TAPS; dx++) // vectorized
          total += weight[dy][dx] * in[y + dy][x + dx];
      out[y][x] = total;
    }
}

int main(void) {
  enum { ROWS = 3 };
  static float in[ROWS + TAPS - 1][PITCH], out[ROWS][PITCH], weight[TAPS][TAPS];
  /* Products are exact, so fusing changes nothing; the sums still round. */
  for (int y = 0; y < ROWS + TAPS - 1; y++)
    for (int x = 0; x < PITCH; x++)
      in[y][x] = (float)((int)(nextRandom() % 2001) - 1000);
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    for (int k = 0; k < TAPS * TAPS; k++)
      weight[k / TAPS][k % TAPS] =
          (float)(nextRandom() % 1000) / (float)(1 << k % 17);
    kernel(out, in, weight, ROWS, n);
    h = hashBytes(h, out, sizeof out);
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
