// Integer reductions, whose order is free, and values that only look like them.
#include "tests/execution/harness/support.h"

KERNEL int sum(const int *in, int start, int n) {
  for (int i = 0; i < n; i++) // vectorized
    start += in[i];
  return start;
}

KERNEL uint8_t wrappingDifference(const uint8_t *in, int n) {
  uint8_t total = 7;
  for (int i = 0; i < n; i++) // vectorized
    total -= in[i];
  return total;
}

KERNEL uint32_t product(const uint32_t *in, int n) {
  uint32_t total = 3;
  for (int i = 0; i < n; i++) // vectorized
    total *= in[i] | 1;
  return total;
}

KERNEL int64_t dot(const int16_t *x, const int16_t *y, int n) {
  int64_t total = 0;
  for (int i = 0; i < n; i++) // vectorized
    total += x[i] * y[i];
  return total;
}

KERNEL int totalDistance(const uint8_t *x, const uint8_t *y, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) // vectorized
    total += __builtin_abs(x[i] - y[i]);
  return total;
}

KERNEL int range(const int16_t *in, int n) {
  int16_t low = 32767, high = -32768;
  for (int i = 0; i < n; i++) { // vectorized
    if (in[i] < low)
      low = in[i];
    high = in[i] > high ? in[i] : high;
  }
  return high * 3 - low;
}

KERNEL uint32_t bitwise(const uint32_t *in, int n) {
  uint32_t all = ~0U, any = 0, odd = 5;
  for (int i = 0; i < n; i++) { // vectorized
    all &= in[i] | 0xff00;
    any |= in[i] & 0xff;
    odd ^= in[i];
  }
  return all + any + odd;
}

KERNEL size_t countAbove(const uint8_t *in, uint8_t limit, size_t n) {
  size_t count = 0;
  for (size_t i = 0; i < n; i++) // vectorized
    if (in[i] > limit)
      count++;
  return count;
}

KERNEL bool contains(const int *in, int wanted, int n) {
  bool found = false;
  for (int i = 0; i < n; i++) // vectorized
    if (in[i] == wanted)
      found = true;
  return found;
}

KERNEL void sumInto(int *total, const int *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    *total += in[i];
}

KERNEL int alternate(const int *in, int n) {
  int total = 1;
  for (int i = 0; i < n; i++) // vectorized
    total = in[i] - total;
  return total;
}

KERNEL int sumWhileSmall(const int *in, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (total < 2000)
      total += in[i];
  return total;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    int *in = ARRAY(int, n);
    RECORD(sum(in, n, n));
    RECORD(contains(in, 7, n));
    RECORD(alternate(in, n));
    RECORD(sumWhileSmall(in, n));
    sumInto(ARRAY(int, 1), in, n);
    sumInto(in + n / 2, in, n);
  }
  FOR_EACH_LENGTH(n) {
    uint8_t *in = ARRAY(uint8_t, n);
    RECORD(wrappingDifference(in, n));
    RECORD(totalDistance(in, ARRAY(uint8_t, n), n));
    RECORD(countAbove(in, n % 200, n));
  }
  FOR_EACH_LENGTH(n) RECORD(product(ARRAY(uint32_t, n), n));
  FOR_EACH_LENGTH(n) RECORD(bitwise(ARRAY(uint32_t, n), n));
  FOR_EACH_LENGTH(n) RECORD(dot(ARRAY(int16_t, n), ARRAY(int16_t, n), n));
  FOR_EACH_LENGTH(n) RECORD(range(ARRAY_IN(int16_t, n, -900, -5), n));
}
