// Control flow in a loop's body, where inactive lanes must have no effect.
#include "tests/execution/harness/support.h"

KERNEL void storeIfPositive(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (in[i] > 0)
      out[i] = in[i];
}

KERNEL void threeWays(int *low, int *high, const int *in, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    if (in[i] < -300)
      low[i] = in[i];
    else if (in[i] > 300)
      high[i] -= in[i];
    else
      low[i] = high[i];
  }
}

KERNEL void padWithZeros(int16_t *out, const int16_t *in, int valid, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = i < valid ? in[i] : 0;
}

KERNEL void checkedLookUp(int *out, const int *table, const int *index, int n) {
  for (int i = 0; i < n; i++)
    if (index[i] >= 0 && index[i] < 50 && table[index[i]] > 0)
      out[i] = table[index[i]];
}

KERNEL void optionalBias(float *out, const float *bias, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    out[i] *= 2;
    if (bias)
      out[i] += bias[i];
  }
}

KERNEL void neverRead(int *out, const bool *wanted, const int *value, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (wanted[i])
      out[i] = *value;
}

KERNEL void skipSome(double *out, const uint8_t *skip, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    if (skip[i] & 1)
      continue;
    out[i] += skip[i];
  }
}

KERNEL void bySwitch(int *out, const uint8_t *code, int n) {
  for (int i = 0; i < n; i++) // vectorized
    switch (code[i] & 7) {
    case 0:
      out[i] += 3;
      // Falls through.
    case 1:
      out[i] *= 2;
      break;
    case 5:
      break;
    default:
      out[i] = i;
    }
}

KERNEL void guardedShift(unsigned *out, const uint8_t *amount, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = amount[i] < 32 ? out[i] << amount[i] : 0;
}

KERNEL void divideIfPossible(int *out, int divisor, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (divisor != 0)
      out[i] += 1000 / divisor;
}

int main(void) {
  FOR_EACH_LENGTH(n) storeIfPositive(ARRAY(float, n), ARRAY(float, n), n);
  FOR_EACH_LENGTH(n) threeWays(ARRAY(int, n), ARRAY(int, n), ARRAY(int, n), n);
  FOR_EACH_LENGTH(n)
  padWithZeros(ARRAY(int16_t, n), ARRAY(int16_t, n / 3), n / 3, n);
  FOR_EACH_LENGTH(n)
  checkedLookUp(ARRAY(int, n), ARRAY(int, 50), ARRAY_IN(int, n, -99, 99), n);
  FOR_EACH_LENGTH(n)
  optionalBias(ARRAY(float, n), n % 3 ? ARRAY(float, n) : NULL, n);
  FOR_EACH_LENGTH(n) neverRead(ARRAY(int, n), ARRAY_IN(bool, n, 0, 0), NULL, n);
  FOR_EACH_LENGTH(n) skipSome(ARRAY(double, n), ARRAY(uint8_t, n), n);
  FOR_EACH_LENGTH(n) bySwitch(ARRAY(int, n), ARRAY(uint8_t, n), n);
  FOR_EACH_LENGTH(n)
  guardedShift(ARRAY(unsigned, n), ARRAY_IN(uint8_t, n, 0, 70), n);
  FOR_EACH_LENGTH(n) divideIfPossible(ARRAY(int, n), n % 3, n);
}
