// Values that carry the last few iterations: in their bits, or through memory.
#include "tests/execution/harness/support.h"

KERNEL uint32_t kmers(uint32_t *out, const uint8_t *bases, int n, int k) {
  uint32_t mask = (1u << 2 * k) - 1, forward = 0, reverse = -1;
  for (int i = 0; i < n; i++) { // vectorized
    forward = (forward << 2 | (bases[i] & 3)) & mask;
    reverse = reverse >> 2 | (3u - (bases[i] & 3)) << 2 * (k - 1);
    out[i] = forward < reverse ? forward : reverse;
  }
  return forward + reverse;
}

KERNEL uint64_t rollingHash(uint64_t *out, const uint64_t *x, size_t n) {
  uint64_t h = 0x123456789abcdef;
  for (const uint64_t *end = x + n; x != end; x++) { // vectorized
    *out++ = h;
    h = (h >> 59 | h << 5) ^ *x;
  }
  return h;
}

KERNEL unsigned sieve(const unsigned *x, int n, unsigned state, int by,
                      unsigned holes) {
  while (n--) // vectorized
    state = (state >> by & holes) ^ x[n] ^ 1;
  return state;
}

KERNEL int countSyncWords(const uint8_t *bits, int n) {
  uint16_t recent = 0xffff;
  int count = 0;
  for (int i = 0; i < n; i++) { // vectorized
    recent = recent << 1 | (bits[i] & 1);
    count += (recent & 0x8005) == 0x8001;
  }
  return count;
}

KERNEL void unfilter(uint8_t *row, const uint8_t *above, size_t n) {
  for (size_t i = 4; i < n; i++) // vectorized
    row[i] += (row[i - 4] + above[i]) >> 1;
}

KERNEL void echo(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++) // vectorized
    y[i + 13] = x[i] + 0.5f * y[i] - 0.25f * y[i + 4];
}

KERNEL void balance(long *total, const float *price, const int *volume, int n) {
  for (int t = 1; t < n; t++) // vectorized
    if (price[t] > price[t - 1])
      total[t] = total[t - 1] + volume[t];
    else if (price[t] < price[t - 1])
      total[t] = total[t - 1] - volume[t];
    else
      total[t] = total[t - 1];
}

KERNEL uint64_t sumWords(const uint16_t *x, const bool *counts, int n) {
  uint64_t wide = 1;
  uint32_t narrow = 2;
  for (int i = 0; i < n; i++) { // vectorized
    wide += x[i];
    if (counts[i])
      narrow += x[i];
  }
  return wide << 32 ^ narrow;
}

KERNEL void toPlanes(short **planes, const short *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    for (int c = 0; c < 3; c++)
      planes[c][i] = *in++;
}

KERNEL int lastNonzero(const short *block) {
  int i = 63;
  while (i >= 0 && block[i] == 0) // vectorized
    i--;
  return i;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    RECORD(kmers(ARRAY(uint32_t, n), ARRAY(uint8_t, n), n, n % 15 + 1));
    RECORD(rollingHash(ARRAY(uint64_t, n), ARRAY(uint64_t, n), n));
    RECORD(sieve(ARRAY(unsigned, n), n, nextRandom(), n % 5 * (n % 7),
                 nextRandom() | nextRandom() | nextRandom()));
    RECORD(countSyncWords(ARRAY(uint8_t, n), n));
    unfilter(ARRAY(uint8_t, n), ARRAY(uint8_t, n), n);
    echo(ARRAY(float, n + 13), ARRAY(float, n), n);
    balance(ARRAY(long, n), ARRAY_IN(float, n, 0, 2), ARRAY(int, n), n);
    RECORD(sumWords(ARRAY(uint16_t, n), ARRAY(bool, n), n));
    toPlanes((short *[]){ARRAY(short, n), ARRAY(short, n), ARRAY(short, n)},
             ARRAY(short, 3 * n), n);
    short *block = ARRAY_IN(short, 64, 0, 0);
    block[n % 64] = block[n % 7] = n % 11;
    RECORD(lastNonzero(block));
  }
  FOR_EACH_OVERLAP(n, lag) {
    uint8_t *row = OVERLAPPING(uint8_t, n);
    unfilter(row, row + lag, n);
    float *y = OVERLAPPING(float, n + 13);
    echo(y, y + lag, n);
  }
}
