// Inlined helpers, statement expressions, and the order of side effects.
#include "tests/execution/harness/support.h"

static int definedLater(int x);

static int clamp(int x, int low, int high) {
  if (x < low)
    return low;
  if (x > high)
    return high;
  return x;
}

static void split(int x, int *high, int *low) {
  *high = x >> 4;
  if (x < 0)
    return;
  *low = x & 15;
}

static int lowestBit(unsigned x) {
  for (int bit = 0; bit < 4; bit++)
    if (x >> bit & 1)
      return bit;
  return -1;
}

#define LARGER(a, b)                                                           \
  ({                                                                           \
    __auto_type first = (a);                                                   \
    __auto_type second = (b);                                                  \
    first > second ? first : second;                                           \
  })

KERNEL void helpers(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    int high, low = 0;
    split(b[i], &high, &low);
    a[i] = clamp(a[i], -high, definedLater(low)) + lowestBit(b[i]) +
           LARGER(high, low);
  }
}

static int definedLater(int x) { return clamp(x * x, 4, 100); }

static int take(int *cursor) { return (*cursor)++; }
static int minus(int a, int b) { return a - 2 * b; }

KERNEL void order(int *a, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    int k = 0, *row = a + 8 * i;
    row[take(&k)] = take(&k);
    row[take(&k)] += take(&k);
    row[4] = minus(take(&k), take(&k)) + (take(&k) - take(&k));
    k += take(&k);
    row[5] = k;
  }
}

static void fill(int *a, int value, int n) {
  for (int i = 0; i < n; i++) // vectorized
    a[i] += value;
}

KERNEL void helperWithItsOwnKernel(int *a, int n) {
  for (int r = 0; r < 3; r++)
    fill(a + r * n, r, n);
  fill(a, 7, 3 * n);
}

static int depth(unsigned x) { return x ? 1 + depth(x >> 8) : 0; }

KERNEL void recursive(unsigned *a, int n) {
  for (int i = 0; i < n; i++) // not vectorized
    a[i] = depth(a[i]);
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    helpers(ARRAY(int, n), ARRAY(int, n), n);
    order(ARRAY(int, 8 * n), n);
    helperWithItsOwnKernel(ARRAY(int, 3 * n), n);
    recursive(ARRAY(unsigned, n), n);
  }
}
