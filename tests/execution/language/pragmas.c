// Pragmas promise nothing about what their own clauses and counters keep.

// flags: -fopenmp-simd

#include "tests/execution/harness/support.h"

int total, counter;

KERNEL int reductions(const int *a, int n) {
  int sum = 1, scratch = 2, i;
#pragma omp simd reduction(+ : sum) private(scratch) simdlen(8)
  for (i = 0; i < n; i++) { // vectorized
    scratch = a[i] * 3;
    sum += scratch;
  }
#pragma omp simd reduction(+ : total)
  for (int k = 0; k < n; k++)
    total += a[k];
  return sum + scratch;
}

KERNEL void shortDistance(int *a, int n) {
#pragma omp simd safelen(4)
  for (int i = 4; i < n; i++) // vectorized
    a[i] = a[i - 4] + 1;
}

KERNEL void globalCounter(int *a, int n) {
#pragma GCC ivdep
  for (counter = 0; counter < n; counter++)
    a[counter] += counter;
}

KERNEL void forbidden(int *a, int n) {
#pragma clang loop vectorize(disable)
  for (int i = 0; i < n; i++) // not vectorized
    a[i]++;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    RECORD(reductions(ARRAY(int, n), n));
    RECORD(total);
    shortDistance(ARRAY(int, n), n);
    globalCounter(ARRAY(int, n), n);
    forbidden(ARRAY(int, n), n);
  }
}
