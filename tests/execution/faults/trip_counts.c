// Loops whose number of iterations is easy to get wrong.
#include "tests/execution/harness/support.h"

KERNEL void fillUpTo(int *a, size_t n, size_t limit) {
  for (size_t i = 0; i < n && i < limit; i++) // vectorized
    a[i] += 7;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    fillUpTo(ARRAY(int, n), n, SIZE_MAX);
    fillUpTo(ARRAY(int, n), SIZE_MAX, n);
    fillUpTo(ARRAY(int, n), n, n / 2);
  }
}
