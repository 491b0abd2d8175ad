// Gathers and scatters that no test before the loop can bound. Each vector
// tests its own addresses, and where they meet a scalar loop takes over.
#include "tests/execution/harness/support.h"

KERNEL void lookUp(int *out, const int *table, const int *index, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = table[index[i]] / 2 + 1;
}

KERNEL void lookUpDownward(float *out, const float *table, const long *index,
                           int n) {
  while (n--) // vectorized
    out[n] = table[index[n]] * 0.5f;
}

KERNEL void lookUpShorts(uint8_t *out, const uint32_t *table,
                         const uint16_t *index, int n) {
  for (const uint16_t *end = index + n; index != end;) // vectorized
    *out++ = table[*index++] >> 7;
}

KERNEL void interpolate(float *out, const float *table, const float *at,
                        int n) {
  for (int i = 0; i < n; i++) { // vectorized
    int k = (int)at[i];
    out[i] = table[k] + (at[i] - k) * (table[k + 1] - table[k]);
  }
}

// A stale middle index could lead anywhere.
KERNEL void lookUpTwice(int *out, const int *table, const int *middle,
                        const int *index, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = table[middle[index[i]]];
}

KERNEL void storeThenLookUp(int *first, int *second, const int *table,
                            const int *index, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    first[i] += i;
    second[i] = table[index[i]];
  }
}

KERNEL int lookUpAndSum(int *out, const int *table, const int *index, int n,
                        int *where) {
  int sum = 0, best = -5000, at = -1;
  for (int i = 0; i < n; i++) { // vectorized
    int value = index[i] % 3 ? table[index[i]] : i;
    if (value > best)
      best = value, at = i;
    sum += value;
    out[i] = value - 1;
  }
  *where = at;
  return sum;
}

KERNEL int filterLookedUp(int *out, const int *table, const int *index, int n) {
  int count = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (table[index[i]] > 0)
      out[count++] = i - 9;
  return count;
}

KERNEL void scatter(int *out, const int *in, const int *index, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[index[i]] = in[i] + 1;
}

KERNEL void scatterAdd(int *out, const int *in, const int *index, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[index[i]] = (out[index[i]] + in[i]) % 1000;
}

KERNEL void follow(int *out, int *const *pointers, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = *pointers[i] + 1;
}

KERNEL void remap(int *out, const int *image, const int *index, int width,
                  int height) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) // vectorized
      out[y * width + x] = image[index[y * width + x]] + y;
}

struct Voice {
  int wave[64], out[300], phase[300];
};

KERNEL void play(struct Voice *voice, int n) {
  for (int i = 0; i < n; i++) // vectorized
    voice->out[i] = voice->wave[voice->phase[i]] + 1;
}

// All indices stay before `out` but one, which meets just one of its bytes.
static void graze(int n) {
  for (int lane = 0; lane < n; lane += 7)
    for (int edge = 0; edge < 2; edge++) {
      uint32_t *table = ARRAY(uint32_t, 300);
      uint16_t *index = ARRAY_IN(uint16_t, n, 0, 9);
      index[lane] = edge ? 10 + (n + 2) / 4 : 10;
      lookUpShorts((uint8_t *)(table + 10) + 3, table, index, n);
    }
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    int where, *index = ARRAY_IN(int, n, 0, 99);
    lookUp(ARRAY(int, n), ARRAY(int, 100), index, n);
    lookUpDownward(ARRAY(float, n), ARRAY(float, 100) + 50,
                   ARRAY_IN(long, n, -50, 49), n);
    lookUpShorts(ARRAY(uint8_t, n), ARRAY(uint32_t, 100),
                 ARRAY_IN(uint16_t, n, 0, 99), n);
    interpolate(ARRAY(float, n), ARRAY(float, 100), ARRAY_IN(float, n, 0, 98),
                n);
    RECORD(lookUpAndSum(ARRAY(int, n), ARRAY(int, 100), index, n, &where));
    RECORD(where);
    scatter(ARRAY(int, 100), ARRAY(int, n), index, n);
  }
  FOR_EACH_OVERLAP(n, lag) {
    int where, *x = OVERLAPPING(int, n), *index = ARRAY_IN(int, n, 0, n - 1);
    lookUp(x + lag, x, index, n);
    storeThenLookUp(x + lag, ARRAY(int, n), x, index, n);
    storeThenLookUp(ARRAY(int, n), x + lag, x, index, n);
    RECORD(lookUpAndSum(x + lag, x, index, n, &where));
    RECORD(where);
    RECORD(filterLookedUp(x + lag, x, index, n));
    scatter(x + lag, x, index, n);
    scatterAdd(x + lag, x, index, n);
    remap(x + lag, x, index, n / 3, 3);
    int **pointers = __builtin_alloca((n + 1) * sizeof *pointers);
    for (int i = 0; i < n; i++)
      pointers[i] = x + index[i];
    follow(x + lag, pointers, n);
  }
  FOR_EACH_OVERLAP(n, lag) {
    float *x = OVERLAPPING(float, n);
    lookUpDownward(x + lag, x, ARRAY_IN(long, n, 0, n - 1), n);
    interpolate(x + lag, x, ARRAY_IN(float, n, 0, n), n);
  }
  // The first meeting comes at each place in turn.
  FOR_EACH_LENGTH_UP_TO(n, 300) {
    int *x = ARRAY(int, 2 * n + 1), *index = ARRAY_IN(int, n + 1, 0, n);
    int where, lane = nextRandom() % (n + 1);
    index[lane] = n + lane;
    RECORD(lookUpAndSum(x + n + 1, x, index, n, &where));
    RECORD(where);

    int *middle = ARRAY_IN(int, n + 1, 1 << 28, 1 << 29), *last = index;
    middle[0] = 0;
    for (int i = 0; i < n; i++)
      last[i] = i < lane ? 0 : i;
    lookUpTwice(middle + 1, ARRAY_IN(int, 9, 0, 8), middle, last, n);

    struct Voice *voice = (struct Voice *)ARRAY_IN(int, 664, 0, 63);
    play(voice, n);
  }
  FOR_EACH_LENGTH_UP_TO(n, 40) graze(n);
}
