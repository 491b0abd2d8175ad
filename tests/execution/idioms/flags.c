// Searches that a flag ends, or turns into nothing.
#include "tests/execution/harness/support.h"

KERNEL int contains(const int *a, int n, int key) {
  int found = 0;
  for (int i = 0; i < n && !found; i++) // vectorized
    if (a[i] == key)
      found = 1;
  return found;
}

KERNEL int stepsTaken(const short *a, int n, short key) {
  int i = 0;
  bool found = false;
  while (!found && i < n) { // vectorized
    found = a[i] == key;
    i++;
  }
  return found ? i : -i;
}

KERNEL bool allAbove(const float *a, int n, float floor) {
  bool ok = true;
  for (int i = 0; i < n; i++) // vectorized
    ok = ok && a[i] > floor;
  return ok;
}

KERNEL int anyEqual(const unsigned char *a, int n, int any) {
  for (int i = 0; i < n; i++) // vectorized
    any = any || a[i] == 7;
  return any;
}

KERNEL int firstPosition(const int *a, int from, int n, int key) {
  int position = -1;
  for (int i = from; i < n; i++) // vectorized
    if (position < 0 && a[i] == key)
      position = i;
  return position;
}

KERNEL int copyUntilDone(int *out, const int *a, int n, int done) {
  for (int i = 0; i < n && !done; i++) { // vectorized
    if (a[i] > 990)
      done = 1;
    else
      out[i] = a[i];
  }
  return done;
}

KERNEL int keepAtMost(int *out, const int *a, int n, int most) {
  int kept = 0;
  for (int i = 0; i < n && kept < most; i++) // vectorized
    if (a[i] > 0)
      out[kept++] = a[i];
  return kept;
}

// The flag ends only part of the work.
KERNEL int countAfterwards(const int *a, int n) {
  int found = 0, total = 0;
  for (int i = 0; i < n; i++) {
    if (!found && a[i] > 900)
      found = 1;
    total += a[i];
  }
  return total + found;
}

KERNEL long findBoth(const int *a, const int *b, long n) {
  for (long i = 0; i < n; i++) // vectorized
    if (a[i] > 500 && b[i] > 950)
      return i;
  return -1;
}

KERNEL const char *findPair(const char *p) {
  while (*p && !(p[0] == 'a' && p[1] == 'b')) // vectorized
    p++;
  return p;
}

KERNEL int firstDescent(const long *a, int n) {
  int i = 1;
  while (i < n && a[i - 1] <= a[i] + 1990) // vectorized
    i++;
  return i;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    int *a = ARRAY_IN(int, n, 0, 300), *b = ARRAY(int, n);
    RECORD(contains(a, n, 7));
    RECORD(stepsTaken(ARRAY_IN(short, n, 0, 300), n, 7));
    RECORD(allAbove(ARRAY(float, n), n, -99.5f));
    RECORD(anyEqual(ARRAY(unsigned char, n), n, n % 7 == 0 ? 2 : 0));
    RECORD(firstPosition(a + n / 4, -(n / 4), n - n / 4, 7));
    RECORD(copyUntilDone(ARRAY(int, n), b, n, n % 9 == 0));
    RECORD(keepAtMost(ARRAY(int, n % 200), b, n, n % 200));
    RECORD(countAfterwards(b, n));
    RECORD(findBoth(b, ARRAY(int, n), n));
    RECORD(firstDescent(ARRAY(long, n), n));
  }
  // The bound lies far past the arrays, but the exit comes first.
  FOR_EACH_LENGTH(n) {
    int *a = ARRAY_IN(int, n + 1, 0, 600), *b = ARRAY_IN(int, n + 1, 0, 6);
    a[n] = b[n] = 999;
    RECORD(contains(a, 1 << 30, 999));
    RECORD(findBoth(a, b, 1 << 30));
    char *text = ARRAY_IN(char, n + 1, 'a', 'z');
    text[n] = 0;
    RECORD(findPair(text) - text);
  }
}
