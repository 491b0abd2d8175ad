// Running sums with a floor or a ceiling, also where they wrap around.
#include "tests/execution/harness/support.h"

static int min(int a, int b) { return a < b ? a : b; }
static int max(int a, int b) { return a > b ? a : b; }

KERNEL int bestRun(const int *x, int n) {
  int sum = 0, best = 0;
  for (int i = 0; i < n; i++) { // vectorized
    sum = max(sum + x[i], 0);
    best = max(best, sum);
  }
  return best;
}

KERNEL long bestRunByChoice(const long *x, int n) {
  long sum = 0, best = -1000;
  for (int i = 0; i < n; i++) { // vectorized
    sum = sum > 0 ? sum + x[i] : x[i];
    if (sum > best)
      best = sum;
  }
  return best;
}

KERNEL int lastRestart(const int *x, int n) {
  int sum = 0, start = 0;
  for (int i = 0; i < n; i++) { // vectorized
    sum -= x[i];
    if (sum < 0) {
      sum = 0;
      start = i + 1;
    }
  }
  return start + sum;
}

KERNEL void distances(int *d, int n, int step) {
  for (int i = 1; i < n; i++) // vectorized
    d[i] = min(d[i], d[i - 1] + step);
}

KERNEL void editRow(int *row, const int *above, const char *b, char a, int n) {
  for (int j = 1; j < n; j++) // vectorized
    row[j] = min(above[j - 1] + (a != b[j - 1]), min(above[j], row[j - 1]) + 1);
}

KERNEL void fillTank(int *levels, const int *flow, int n, int capacity) {
  int level = 0;
  for (int i = 0; i < n; i++) { // vectorized
    level = min(max(level + flow[i], 0), capacity);
    levels[i] = level;
  }
}

KERNEL unsigned wrapping(unsigned *out, const unsigned *x, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++) { // vectorized
    out[i] = sum;
    sum += x[i];
    if (sum < 1u << 30)
      sum = 1u << 30;
  }
  return sum;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    int *x = ARRAY(int, n);
    RECORD(bestRun(x, n));
    RECORD(bestRun(ARRAY_IN(int, n, -2e9, 1e6), n));
    RECORD(bestRunByChoice(ARRAY(long, n), n));
    RECORD(lastRestart(x, n));
    distances(ARRAY(int, n), n, 30);
    editRow(ARRAY(int, n), x, ARRAY_IN(char, n, 0, 3), 1, n);
    fillTank(ARRAY(int, n), x, n, n % 8 == 0 ? -5 : 1500);
    RECORD(wrapping(ARRAY(unsigned, n), ARRAY(unsigned, n), n));
  }
}
