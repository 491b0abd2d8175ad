// The plainest loop of each kind, as docs/loops.md shows them.
#include "tests/execution/harness/support.h"

KERNEL void raiseTo(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (x[i] > y[i])
      y[i] = x[i];
}

KERNEL int keepPositive(int *out, const int *a, int n) {
  int k = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (a[i] > 0)
      out[k++] = a[i];
  return k;
}

KERNEL void spreadOut(int *out, const int *values, const bool *present, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = present[i] ? *values++ : -1;
}

KERNEL uint64_t negatives(const float *x, int n) {
  uint64_t bits = 0;
  for (int i = 0; i < n; i++) // vectorized
    bits |= (uint64_t)(x[i] < 0) << i;
  return bits;
}

KERNEL const char *endOfLine(const char *p) {
  while (*p && *p != '\n') // vectorized
    p++;
  return p;
}

KERNEL void offsets(unsigned *out, const unsigned *counts, int n) {
  unsigned total = 0;
  for (int i = 0; i < n; i++) { // vectorized
    out[i] = total;
    total += counts[i];
  }
}

KERNEL void differences(short *out, const short *x, int n) {
  short previous = 0;
  for (int i = 0; i < n; i++) { // vectorized
    out[i] = x[i] - previous;
    previous = x[i];
  }
}

KERNEL void toHex(char *out, const uint8_t *bytes, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    *out++ = "0123456789abcdef"[bytes[i] >> 4];
    *out++ = "0123456789abcdef"[bytes[i] & 15];
  }
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    float *x = ARRAY(float, n);
    int *a = ARRAY(int, n);
    raiseTo(ARRAY(float, n), x, n);
    RECORD(keepPositive(ARRAY(int, n), a, n));
    spreadOut(ARRAY(int, n), a, ARRAY(bool, n), n);
    RECORD(negatives(x, n % 65));
  }
  FOR_EACH_LENGTH(n) {
    char *text = ARRAY(char, n + 1);
    text[n] = 0;
    RECORD(endOfLine(text) - text);
    offsets(ARRAY(unsigned, n), ARRAY(unsigned, n), n);
    differences(ARRAY(short, n), ARRAY(short, n), n);
    toHex(ARRAY(char, 2 * n), ARRAY(uint8_t, n), n);
  }
}
