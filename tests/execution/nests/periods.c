// Indices that wrap around, as in ring buffers and repeating keys.
#include "tests/execution/harness/support.h"

KERNEL void rotate(float *out, const float *in, int n, int by) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[(i + by) % n];
}

KERNEL void applyKey(uint8_t *text, size_t n, const uint8_t *key,
                     size_t length) {
  for (size_t i = 0; i < n; i++) // vectorized
    text[i] ^= key[i % length];
}

KERNEL void push(int *ring, unsigned head, unsigned mask, const int *in,
                 unsigned n) {
  for (unsigned i = 0; i < n; i++) // vectorized
    ring[(head + i) & mask] = in[i];
}

KERNEL int delay(float *out, const float *in, int n, float *line, int at,
                 int length) {
  for (int i = 0; i < n; i++) { // vectorized
    float old = line[at];
    line[at] = in[i] + old * 0.5f;
    out[i] = old;
    if (++at >= length)
      at = 0;
  }
  return at;
}

KERNEL size_t sumFrom(const short *ring, size_t size, size_t at, int n) {
  int sum = 0;
  while (n-- > 0) { // vectorized
    sum += ring[at];
    at = (at + 1) % size;
  }
  return sum + at;
}

KERNEL int tile(short *out, int n, const short *pattern, int last) {
  int j = 0;
  for (int i = 0; i < n; i++) { // vectorized
    out[i] = pattern[j] + j;
    j = j == last ? 0 : j + 1;
  }
  return j;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    int length = 1 + nextRandom() % 150, at = nextRandom() % length;
    rotate(ARRAY(float, n), ARRAY(float, n), n, nextRandom() % 999);
    applyKey(ARRAY(uint8_t, n), n, ARRAY(uint8_t, length), length);
    RECORD(sumFrom(ARRAY(short, length), length, at, n));
    RECORD(tile(ARRAY(short, n), n, ARRAY(short, length), length - 1));
  }
  FOR_EACH_LENGTH(n) {
    int length = 1 + nextRandom() % 150, at = nextRandom() % (length + 9);
    RECORD(delay(ARRAY(float, n), ARRAY(float, n), n,
                 ARRAY(float, at < length ? length : at + 1), at, length));
    unsigned mask = n % 5 ? (1 << nextRandom() % 9) - 1 : nextRandom() % 256;
    push(ARRAY(int, mask + 1), (n % 2u << 31) - nextRandom() % 300, mask,
         ARRAY(int, n), n);
  }
  FOR_EACH_OVERLAP(n, lag) {
    float *x = OVERLAPPING(float, n + 40);
    rotate(x + lag, x, n, n / 3);
    RECORD(delay(ARRAY(float, n), x, n, x + lag, 7, 40));
    uint8_t *bytes = OVERLAPPING(uint8_t, n + 40);
    applyKey(bytes + lag, n, bytes, 33);
  }
}
