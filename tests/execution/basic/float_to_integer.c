// A cast to an integer, under a condition that keeps its operand in range.
#include "tests/execution/harness/support.h"

KERNEL void quantize(uint8_t *out, const float *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[i] >= 0 && in[i] < 100 ? (uint8_t)(in[i] * 2.5f) : 255;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    float *in = ARRAY_IN(float, n + 1, -150, 150);
    in[n / 2] = __builtin_nanf("");
    in[n / 3] = __builtin_inff();
    quantize(ARRAY(uint8_t, n), in, n);
  }
}
