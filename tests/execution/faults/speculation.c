// Operations that must not run in lanes or iterations that the source skips.
#include "tests/execution/harness/support.h"

KERNEL void reduceIfAble(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (b[i] != 0)
      a[i] %= b[i];
}

KERNEL void reduceAll(unsigned *a, const unsigned *b, int n) {
  for (int i = 0; i < n; i++) // vectorized
    a[i] %= b[i];
}

// With no columns, nothing is divided by their number.
KERNEL void addRotated(unsigned *a, const unsigned *b, int rows, int columns) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      a[i * columns + j] += b[i % columns];
}

KERNEL int findMultiple(const int *a, const int *b, int n) {
  for (int i = 0; i < n; i++)
    if (a[i] % b[i] == 0)
      return i;
  return -1;
}

// The iteration that takes the first exit still reads what the second tests.
KERNEL int copyUntil(int *restrict out, const int *a, const int *b,
                     const int *isWanted, int n) {
  int i = 0;
  for (; i < n; i++) { // vectorized
    int wanted = isWanted[i], value = wanted ? b[i] : 0;
    out[i] = value;
    if (a[i] == 0)
      break;
    if (wanted && value == 5)
      break;
  }
  return i;
}

// While lanes cannot look ahead, their zeros must not lead to `*stop`.
KERNEL int findGap(const int *a, const int *b, const int *stop, int half, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    if (i < half ? a[i] : b[i])
      continue;
    if (*stop)
      return i;
  }
  return -1;
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 100)
  RECORD(findGap(ARRAY_IN(int, n, 1, 9), ARRAY_IN(int, n, 1, 9), 0, n / 2, n));
  FOR_EACH_LENGTH(n) {
    RECORD(copyUntil(ARRAY(int, n), ARRAY_IN(int, n, 0, 50), ARRAY(int, n),
                     ARRAY_IN(int, n, 0, 3), n));
    reduceIfAble(ARRAY(int, n), ARRAY_IN(int, n, -2, 5), n);
    reduceAll(ARRAY(unsigned, n), ARRAY_IN(unsigned, n, 1, 99), n);
    addRotated(ARRAY(unsigned, 3 * n), ARRAY(unsigned, n), 3, n);
    int *divisors = ARRAY_IN(int, n + 2, 2000, 3000);
    divisors[n] = 1;
    divisors[n + 1] = 0;
    RECORD(findMultiple(ARRAY(int, n + 2), divisors, n + 2));
  }
}
