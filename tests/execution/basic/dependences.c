// Arguments that overlap, and dependences within one array, at every lag.
#include "tests/execution/harness/support.h"

KERNEL void forward(unsigned *out, const unsigned *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[i] * 3 + 1;
}

KERNEL void backward(unsigned *out, const unsigned *in, int n) {
  for (int i = n - 1; i >= 0; i--) // vectorized
    out[i] = in[i] * 3 + 1;
}

KERNEL void mirror(unsigned *out, const unsigned *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[n - 1 - i] + 1;
}

KERNEL void twoStores(unsigned *first, unsigned *second, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    first[i] = i;
    second[i] = -i;
  }
}

KERNEL unsigned storeThenLoad(unsigned *out, const unsigned *in, int n) {
  unsigned total = 0;
  for (int i = 0; i < n; i++) { // vectorized
    out[i] = i;
    total += in[i];
  }
  return total;
}

KERNEL void widenBytes(unsigned *out, const uint8_t *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[i] + 0x01020304;
}

KERNEL void copyMatch(uint8_t *text, int distance, int n) {
  for (int i = 0; i < n; i++) // vectorized
    text[i] = text[i - distance] + 1;
}

KERNEL void constantLags(unsigned *x, int n) {
  for (int i = 0; i < n; i++) // vectorized
    x[i] = x[i + 1] + x[i - 8];
}

KERNEL void adjacentLag(unsigned *x, int n) {
  for (int i = 0; i < n; i++) // vectorized
    x[i] = x[i - 1] * x[i] + 1;
}

KERNEL void scaleByElement(unsigned *x, const unsigned *factor, int n) {
  for (int i = 0; i < n; i++) // vectorized
    x[i] *= *factor;
}

KERNEL void histogram(unsigned *counts, const uint8_t *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    counts[in[i] & 7]++;
}

int main(void) {
  FOR_EACH_OVERLAP(n, lag) {
    void (*const kernels[])(unsigned *, const unsigned *,
                            int) = {forward, backward, mirror, scaleByElement};
    for (int k = 0; k < 4; k++) {
      unsigned *x = OVERLAPPING(unsigned, n);
      kernels[k](x + lag, x, n);
    }
  }
  FOR_EACH_OVERLAP(n, lag) {
    unsigned *x = OVERLAPPING(unsigned, n);
    RECORD(storeThenLoad(x + lag, x, n));
    x = OVERLAPPING(unsigned, n);
    twoStores(x + lag, x, n);
    x = OVERLAPPING(unsigned, n);
    widenBytes(x, (uint8_t *)x + lag, n);
    copyMatch(OVERLAPPING(uint8_t, n), lag, n);
  }
  FOR_EACH_LENGTH(n) constantLags(ARRAY(unsigned, n + 9) + 8, n);
  FOR_EACH_LENGTH(n) adjacentLag(ARRAY(unsigned, n + 1) + 1, n);
  FOR_EACH_LENGTH(n) histogram(ARRAY(unsigned, 8), ARRAY(uint8_t, n), n);
}
