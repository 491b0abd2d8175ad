// Fast math rules out infinities and NaNs only where the source computes.
// flags: -ffast-math
#include "tests/execution/harness/support.h"

// LLVM learns that `d` is 0, and that no lane may use the quotient.
KERNEL static int countAbove(const float *a, const float *b, float d, int n) {
  int count = 0;
  for (int i = 0; i < n; i++) { // vectorized
    if (b[i] > 100 && a[i] / d > 1)
      count += 5;
    count++;
  }
  return count;
}

KERNEL static int countNegative(const float *a, const float *b, float d, int n) {
  int count = 0;
  for (int i = 0; i < n; i++) { // vectorized
    if (b[i] > 100 && __builtin_signbit(a[i] / d))
      count += 5;
    count++;
  }
  return count;
}

int main(void) {
  FOR_EACH_LENGTH(n) RECORD(countAbove(ARRAY(float, n), ARRAY(float, n), 0, n));
  FOR_EACH_LENGTH(n) RECORD(countNegative(ARRAY(float, n), ARRAY(float, n), 0, n));
}
