// The simplest kernel, at every length and with overlapping arguments.
#include "tests/execution/harness/support.h"

KERNEL void saxpy(float *y, const float *x, float a, int n) {
  for (int i = 0; i < n; i++) // vectorized
    y[i] += a * x[i];
}

int main(void) {
  FOR_EACH_LENGTH(n) saxpy(ARRAY(float, n), ARRAY(float, n), 0.3f, n);
  FOR_EACH_OVERLAP(n, lag) {
    float *x = OVERLAPPING(float, n);
    saxpy(x + lag, x, 0.3f, n);
  }
}
