/* Finds the smallest distance and where it is. Each lane can keep its own
   minimum and index, as long as the final step picks the lowest index among
   ties. */
#include "tests/execution/harness/sizes.h"

#include <math.h>
#include <stdio.h>

KERNEL int kernel(const float *distance, int n) {
  float nearest = INFINITY;
  int where = -1;
  for (int i = 0; i < n; i++) // vectorized
    if (distance[i] < nearest) {
      nearest = distance[i];
      where = i;
    }
  return where;
}

int main(void) {
  static float distance[MAXN];
  static const uint32_t spreads[] = {1, 5, 60, 100000};
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    for (int k = 0; k < 12; k++) {
      for (int i = 0; i < n; i++)
        distance[i] =
            k == 0 ? INFINITY : (float)(nextRandom() % spreads[k % 4]);
      if (k == 11 && n > 0)
        distance[n - 1] = -1.0f;
      int where = kernel(distance, n);
      h = hashBytes(h, &where, sizeof where);
    }
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
