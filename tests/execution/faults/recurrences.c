// Recurrences that meet each other in one loop.
#include "tests/execution/harness/support.h"

// The result is chosen inside a cycle that runs lane by lane.
KERNEL float lastWritten(float *a, const float *b, int n) {
  float last = 0;
  for (int i = 0; i < n; i++) { // vectorized
    last = b[i] > 0 ? a[i] : b[i];
    a[2 * i] = last;
  }
  return last;
}

// Flags pass into a lane-by-lane cycle beside 64 lanes of bytes.
KERNEL bool mixFlags(bool *a, bool *b, const float *f, const int *c, int n) {
  bool seen = false;
  for (int i = 0; i < n; i++) { // vectorized
    bool isSet = f[i];
    a[i] += c[i] & 256;
    b[i]--;
    b[i] ^= isSet && a[i];
    seen = seen | (c[i] == 7);
  }
  return seen;
}

// A result from the middle of a cycle whose values are guessed, often wrongly.
KERNEL int lastBeforeFloor(const unsigned *a, int n) {
  int level = 0, last = 0;
  for (int i = 0; i < n; i++) { // vectorized
    last = level + a[i];
    level = last > 0 ? last : 0;
  }
  return last;
}

// An address made of a value from the middle of a lane-by-lane cycle.
KERNEL void wander(int *restrict out, const int *table, const uint8_t *steps,
                   int n) {
  long place = 0;
  for (int i = 0; i < n; i++) { // vectorized
    long next = (place & steps[i]) + 3;
    out[i] = table[next];
    place = next ^ i;
  }
}

// The cycle holds a conversion.
KERNEL float leastOfDoubles(const double *a, int n) {
  float least = 50;
  for (int i = 0; i < n; i++)
    if (a[i] <= least)
      least = a[i];
  return least;
}

// The cursor of several stores decides whether they are made.
KERNEL int pairsThatFit(int *restrict out, const int *a, int room, int n) {
  int k = 0;
  for (int i = 0; i < n; i++)
    if (a[i] > 0 && k < room) {
      out[k++] = i;
      out[k++] = a[i];
    }
  return k;
}

// The position of a bit wraps around inside a vector.
KERNEL uint32_t markWrapped(const int *a, int n) {
  uint32_t bits = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (a[i] > 0)
      bits |= 1U << (uint8_t)i;
  return bits;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    int *marks = ARRAY(int, n);
    for (int i = 0; i < n; i++)
      marks[i] *= i / 32 == 8;
    RECORD(markWrapped(marks, n));
    RECORD(pairsThatFit(ARRAY(int, n / 2 + 1), ARRAY(int, n), n / 2, n));
    RECORD(leastOfDoubles(ARRAY(double, n), n));
    RECORD(lastBeforeFloor(ARRAY(unsigned, n), n));
    wander(ARRAY(int, n), ARRAY(int, 259), ARRAY(uint8_t, n), n);
    RECORD(mixFlags(ARRAY(bool, n), ARRAY(bool, n), ARRAY(float, n),
                    ARRAY(int, n), n));
    RECORD(lastWritten(ARRAY(float, 2 * n), ARRAY(float, n), n));
  }
}
