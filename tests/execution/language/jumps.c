// break, continue, return, goto and switch, inside loops and out of them.
#include "tests/execution/harness/support.h"

KERNEL void skips(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    if (b[i] < 0) {
      if (b[i] & 1)
        continue;
      a[i] = 1;
    }
    do {
      if (b[i] & 2)
        break;
      a[i] += 2;
      if (b[i] & 4)
        continue;
      a[i] += 4;
    } while (0);
    a[i] *= 3;
  }
}

KERNEL void forwardGotos(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    int x = b[i];
    if (x & 1)
      goto odd;
    if (x & 2)
      goto done;
    int late;
    x += 5;
  odd:
    late = x * 2;
    if (x & 4)
      continue;
    x += late;
  done:
    a[i] = x;
  }
}

KERNEL void cases(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    switch (b[i] % 12) {
      int shared;
    case -11 ... -5:
      a[i] += 1;
    default:
      a[i] += 2;
      if (b[i] & 16)
        break;
    case 1:
    case 2:
      shared = a[i];
      a[i] = shared * 2;
      break;
    case 3:
      continue;
    case 4: {
      shared = 9;
      a[i] -= shared;
    }
    case 5:
      a[i] ^= 77;
    }
    a[i]++;
  }
}

KERNEL int manyExits(const int *a, int n) {
  int i, last = -1;
  for (i = 0; i < n; i++) { // vectorized
    if (a[i] == 1)
      return i * 2;
    if (a[i] == 2)
      goto two;
    last = a[i];
    if (a[i] == 3)
      break;
    if (a[i] == 4)
      goto four;
  }
  return i + 10000;
two:
  return last + 20000;
four:
  return i + last + 30000;
}

KERNEL const float *findInRows(const float *m, int n) {
  for (int r = 0; r < n; r++)
    for (int c = 0; c < n; c++) // vectorized
      if (m[r * n + c] > 99.5f)
        return &m[r * n + c];
  return 0;
}

KERNEL bool allSmall(const int *a, int n) {
  int i = 0;
  if (n > 0)
    do { // vectorized
      if (a[i] < 0)
        continue;
      if (a[i] > 995)
        return false;
    } while (++i < n);
  return true;
}

KERNEL int retries(int *a, int n) {
  int tries = 0;
again:
  tries++;
  for (int i = 0; i < n; i++) // vectorized
    if (a[i] > 990 && tries < 5) {
      a[i] = 0;
      goto again;
    }
  return tries;
}

KERNEL void duffsDevice(int *a, int n) {
  int pairs = (n + 1) / 2;
  if (n > 0)
    switch (n % 2) {
    case 0:
      do { // not vectorized
        *a++ += 1;
      case 1:
        *a++ += 2;
      } while (--pairs > 0);
    }
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    skips(ARRAY(int, n), ARRAY(int, n), n);
    forwardGotos(ARRAY(int, n), ARRAY(int, n), n);
    cases(ARRAY(int, n), ARRAY(int, n), n);
  }
  FOR_EACH_LENGTH(n) {
    RECORD(manyExits(ARRAY(int, n), n));
    RECORD(allSmall(ARRAY(int, n), n));
    RECORD(retries(ARRAY(int, n), n));
    duffsDevice(ARRAY(int, n), n);
  }
  FOR_EACH_LENGTH_UP_TO(n, 40) {
    const float *m = ARRAY(float, n *n), *found = findInRows(m, n);
    RECORD(found ? found - m : -1);
  }
}
