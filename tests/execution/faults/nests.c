// Nests whose loops may not simply trade places.
#include "tests/execution/harness/support.h"

// The inner loop overwrites what the outer one has read for it.
KERNEL void subtractFirstRow(unsigned *a, int rows, int columns, int ld) {
  for (int j = 0; j < columns; j++) {
    unsigned first = a[j];
    for (int i = 0; i < rows; i++)
      a[i * ld + j] -= first;
  }
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 100) {
    subtractFirstRow(ARRAY(unsigned, 40 * (n + 3)), 40, n, n + 3);
  }
}
