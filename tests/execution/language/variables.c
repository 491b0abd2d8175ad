// Variables that enter and leave a kernel: reused, unset, global and aliased.
#include "tests/execution/harness/support.h"

KERNEL int reused(int *a, int n) {
  int i, j, t, kept = 5;
  bool found;
  for (i = 0; i < n; i++) { // vectorized
    t = a[i] + 1;
    a[i] = t;
  }
  j = i;
  for (i = 0; i < n; i++) // vectorized
    if (a[i] > 900) {
      kept = i;
      found = true;
    }
  return j + kept + (kept != 5 ? found : 0);
}

KERNEL int carriedByOuterLoop(const int *a, int n) {
  int last = 0, total = 0;
    for (int pass = 0; pass < 3; pass++) {
    total += last + nextRandom() % 2;
    for (int i = 0; i < n; i++) // vectorized
      last = a[i] + pass;
    for (int i = 0; i < n; i++) // vectorized
      last = a[i] + total;
  }
  return total;
}

KERNEL int readByLaterType(const int *a, int n) {
  int length = 1;
  for (int i = 0; i < n; i++) // vectorized
    length = (a[i] & 7) + 1;
  return sizeof(*(int (*)[length])0);
}

KERNEL int addressTaken(int *a, int n) {
  int limit = n, *target = n & 1 ? &limit : a;
  for (int i = 0; i < limit; i++) // vectorized
    *target -= 1;
  return limit;
}

int counter, table[64];
extern int sameTable[64] __attribute__((alias("table")));
static _Thread_local int bias = 3;

KERNEL void globals(int *a, int n) {
  for (counter = 0; counter < n; counter++) {
    static const int weights[4] = {1, -2, 3, -4};
    a[counter] += bias * weights[a[counter] & 3] + "0123456789"[counter % 10];
  }
  for (int i = 1; i < 64; i++) // vectorized
    sameTable[i] = table[i - 1] + n;
}

KERNEL void derivedPointers(int *restrict p, int *other, int n) {
  int *next = p + 1, *either = n & 1 ? p : other;
  for (int i = 0; i + 1 < n; i++) // vectorized
    next[i] = p[i] + 1;
  for (int i = 0; i + 1 < n; i++) // vectorized
    either[i + 1] = p[i] - 1;
  other = p;
  for (int i = 0; i + 1 < n; i++) // vectorized
    other[i + 1] += p[i] & 1;
}

KERNEL void constants(float *a, int n) {
  int step = 2, twice = step * 2;
  const float scale = 0.5f;
  for (int i = 0; i + twice < n; i += step) // vectorized
    a[i] = a[i + twice] * scale;
}

KERNEL long pointers(short **rows, short *a, int n) {
  short *p = a, *end = a + n;
  while (p != end) { // vectorized
    *rows++ = *p < 0 ? 0 : p;
    p += 1u;
  }
  long sum = 0;
  for (int i = 1; i <= n; i++) { // vectorized
    sum += rows[-i] ? end - rows[-i] : 0;
    rows[-i] = 0;
  }
  return sum + (p - a);
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    RECORD(reused(ARRAY(int, n), n));
    RECORD(carriedByOuterLoop(ARRAY(int, n), n));
    RECORD(readByLaterType(ARRAY(int, n), n));
    RECORD(addressTaken(ARRAY(int, n), n));
    globals(ARRAY(int, n), n);
    RECORD(counter + table[63]);
  }
  FOR_EACH_LENGTH(n) {
    derivedPointers(ARRAY(int, n), ARRAY(int, n), n);
    constants(ARRAY(float, n), n);
    RECORD(pointers(ARRAY(short *, n), ARRAY(short, n), n));
  }
}
