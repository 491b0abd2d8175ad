// Recurrences that meet each other in one loop.
#include "tests/execution/harness/support.h"

// The result is chosen inside a cycle that runs lane by lane.
KERNEL float lastWritten(float *a, const float *b, int n) {
  float last = 0;
  for (int i = 0; i < n; i++) { // vectorized
    last = b[i] > 0 ? a[i] : b[i];
    a[2 * i] = last;
  }
  return last;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    RECORD(lastWritten(ARRAY(float, 2 * n), ARRAY(float, n), n));
  }
}
