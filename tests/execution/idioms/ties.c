// Which of several equal best values wins, and what comes with it.
#include "tests/execution/harness/support.h"

#include <math.h>

KERNEL float lastLeast(const float *x, size_t n, float least, size_t *at) {
  size_t found = -1;
  for (size_t i = 0; i < n; i++) // vectorized
    if (x[i] <= least) {
      least = x[i];
      found = i;
    }
  *at = found;
  return least;
}

KERNEL double greatest(const double *x, int n, double most) {
  while (n-- > 0) // vectorized
    most = x[n] > most ? x[n] : most;
  return most;
}

KERNEL float peak(const float *x, int n, float most) {
  for (int i = 0; i < n; i++) // vectorized
    if (fabsf(x[i]) > most)
      most = fabsf(x[i]);
  return most;
}

KERNEL float deepest(const float *x, int n) {
  float least = -0.0f;
  for (int i = 0; i < n; i++) // vectorized
    if (x[i] < least)
      least = x[i];
  return least;
}

KERNEL long heaviestOwner(const unsigned *weight, const short *owner,
                          const bool *isValid, long n) {
  unsigned most = 1;
  long who = -7, at = 0;
  for (long i = 0; i < n; i++) // vectorized
    if (isValid[i] && weight[i] >= most) {
      most = weight[i];
      who = owner[i];
      at = 3 * i + 1;
    }
  return who * 10007 + at + most;
}

// The comparison lies inside a recurrence that runs lane by lane.
KERNEL int lastRise(const int *x, const bool *isValid, int n) {
  int level = 0, at = -1, rises = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (isValid[i] && x[i] > level) {
      level = x[i] - level / 2;
      at = i;
      rises++;
    }
  return at * 4096 + rises;
}

int main(void) {
  static const float corners[] = {-0.0f, 0.0f, NAN, 1, -1, INFINITY};
  FOR_EACH_LENGTH(n) {
    float *x = ARRAY(float, n), start = corners[nextRandom() % 6];
    double *d = ARRAY(double, n);
    for (int i = 0, kinds = 2 + nextRandom() % 5; i < n; i++)
      d[i] = x[i] = corners[nextRandom() % kinds];
    RECORD(lastLeast(x, n, start, ARRAY(size_t, 1)));
    RECORD(greatest(d, n, start));
    RECORD(peak(x, n, start));
    RECORD(deepest(x, n));
RECORD(lastRise(ARRAY(int, n), ARRAY(bool, n), n));
    RECORD(heaviestOwner(ARRAY_IN(unsigned, n, 0, n % 7), ARRAY(short, n),
                         ARRAY(bool, n), n));
  }
}
