// Reordered floating-point reductions, kept exact by small integer inputs.
// flags: -ffast-math
#include "tests/execution/harness/support.h"

KERNEL float dot(const float *x, const float *y, int n) {
  float total = 5;
  for (int i = 0; i < n; i++) // vectorized
    total += x[i] * y[i];
  return total;
}

KERNEL double sumOfPositive(const float *in, int n) {
  double total = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (in[i] > 0)
      total += in[i];
  return total;
}

KERNEL float largest(const float *in, int n) {
  float best = -1000;
  for (int i = 0; i < n; i++) // vectorized
    best = in[i] - 100 > best ? in[i] - 100 : best;
  return best;
}

static float *smallIntegers(int n) {
  float *values = ARRAY(float, n);
  for (int i = 0; i < n; i++)
    values[i] = (int)(nextRandom() % 50) * 2 - 49;
  return values;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    float *x = smallIntegers(n);
    RECORD((int)dot(x, smallIntegers(n), n));
    RECORD(sumOfPositive(x, n));
    RECORD(largest(x, n));
  }
}
