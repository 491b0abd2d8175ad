// The many ways to write a counted loop, with counters that may wrap.
#include "tests/execution/harness/support.h"

KERNEL void pointerRange(unsigned *first, unsigned *last) {
  for (; first != last; ++first) // vectorized
    *first *= 3;
}

KERNEL void backwardPointers(unsigned *begin, int n) {
  unsigned *p = begin + n;
  while (p > begin) // vectorized
    *--p += 5;
}

KERNEL void countDown(unsigned *x, int n) {
  for (int i = n - 1; i >= 0; i--) // vectorized
    x[i] += i;
}

KERNEL void unsignedCountDown(unsigned *x, size_t n) {
  for (size_t i = n; i-- > 0;) // vectorized
    x[i] ^= i;
}

KERNEL void atLeastOnce(unsigned *x, int n) {
  int i = 0;
  do // vectorized
    x[i] += 7;
  while (++i < n);
}

KERNEL void decrementAndTest(unsigned *x, unsigned n) {
  do // vectorized
    *x++ >>= 1;
  while (--n);
}

KERNEL void inclusive(unsigned *x, long first, long last) {
  for (long i = first; i <= last; i++) // vectorized
    x[i] -= i;
}

KERNEL void variableStep(unsigned *x, int step, int n) {
  for (int i = 0; i < n; i += step) // vectorized
    x[i] = ~x[i];
}

KERNEL void meetInTheMiddle(unsigned *x, int n) {
  for (int i = 0, j = n - 1; i < j; i++, j--) { // vectorized
    unsigned left = x[i];
    x[i] = x[j];
    x[j] = left;
  }
}

KERNEL void byteCounter(unsigned *x, uint8_t first, uint8_t last) {
  for (uint8_t i = first; i != last; i++) // vectorized
    x[i] += 1;
}

KERNEL void ringIndex(unsigned *out, const unsigned *ring, uint8_t head,
                      int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = ring[head++];
}

KERNEL void wrappingOffset(unsigned *x, unsigned offset, unsigned first,
                           unsigned last) {
  for (unsigned i = first; i < last; i++) // vectorized
    x[i + offset] += i;
}

KERNEL void nearTheLimit(unsigned *x, int first) {
  for (int i = first; i < INT32_MAX; i++) // vectorized
    x[i - first] = i;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    unsigned *x = ARRAY(unsigned, n);
    pointerRange(x, x + n);
    backwardPointers(x, n);
    countDown(x, n);
    countDown(x, -n);
    unsignedCountDown(x, n);
    inclusive(x + n / 2, -(n / 2), n - n / 2 - 1);
    variableStep(x, 1 + n % 3, n);
    meetInTheMiddle(x, n);
    wrappingOffset(x, -1000, 1000, 1000 + n);
  }
  FOR_EACH_LENGTH(n) {
    unsigned *x = ARRAY(unsigned, n ? n : 1);
    atLeastOnce(x, n);
    atLeastOnce(x, -n);
    decrementAndTest(x, n ? n : 1);
  }
  FOR_EACH_LENGTH(n) byteCounter(ARRAY(unsigned, 256), 3 * n, 4 * n);
  FOR_EACH_LENGTH(n)
  ringIndex(ARRAY(unsigned, n), ARRAY(unsigned, 256), n % 7 * 9, n);
  FOR_EACH_LENGTH(n) nearTheLimit(ARRAY(unsigned, n), INT32_MAX - n);
}
