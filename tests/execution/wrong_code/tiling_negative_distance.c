/* Each cell uses the cell one row up and one column to the right: distance
   (1, -1). The inner loop is parallel, but rectangular tiling, interchange and
   unroll-and-jam all read that cell before it is updated. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>

enum { ROWS = 67, WIDTH = 1004 };

KERNEL void kernel(uint32_t grid[][WIDTH], int rows, int cols) {
  for (int r = 1; r < rows; r++)
    for (int c = 0; c < cols; c++) // vectorized
      grid[r][c] += grid[r - 1][c + 1] * 3u;
}

int main(void) {
  static uint32_t grid[ROWS][WIDTH];
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    for (int r = 0; r < ROWS; r++)
      for (int c = 0; c <= n; c++)
        grid[r][c] = nextRandom();
    kernel(grid, ROWS, n);
    for (int r = 0; r < ROWS; r++)
      h = hashBytes(h, grid[r], (size_t)(n + 1) * sizeof grid[r][0]);
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
