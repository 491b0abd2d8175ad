// Promotions, conversions, compound assignments, shifts, _Bool and enums.
#include "tests/execution/harness/support.h"

KERNEL void narrowUpdates(int8_t *a, uint16_t *b, const int *c, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    a[i] += c[i];
    b[i] *= a[i];
    b[i] >>= c[i] & 7;
    a[i] /= 3;
    b[i] -= a[i]--;
    a[i] ^= ++b[i] % 5;
  }
}

KERNEL void mixedUpdates(int *a, float *f, const double *d, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    a[i] *= 0.37;
    f[i] += d[i];
    f[i] /= a[i] | 1;
    a[i] += f[i]++;
  }
}

KERNEL void mixedSigns(int64_t *out, const int *s, const unsigned *u, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = (s[i] < u[i]) + (int64_t)(s[i] + u[i]) + s[i] / 7 + s[i] % 7 +
             (s[i] >> 3) + (u[i] >> (s[i] & 31L)) + (1LL << (u[i] & 31)) -
             (int8_t)u[i] + -(uint8_t)s[i] + ~(uint16_t)s[i] + !s[i];
}

KERNEL void toFloats(float *f, double *d, const uint64_t *u, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    f[i] = (float)u[i] + (int16_t)u[i];
    d[i] = (double)(uint32_t)u[i] - (int64_t)u[i];
  }
}

KERNEL void fromFloats(uint8_t *b, uint64_t *u, const float *f, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    b[i] = f[i];
    u[i] = f[i] * 7e16;
  }
}

KERNEL bool truths(bool *a, bool *b, const float *f, const int *c, bool seen,
                   int n) {
  for (int i = 0; i < n; i++) { // vectorized
    bool isSet = f[i];
    a[i] += c[i] & 256;
    b[i]--;
    b[i] ^= isSet && a[i];
    seen |= c[i] == 7;
    a[i] &= c[i];
    b[i] |= c[i] & 6;
  }
  return seen;
}

enum Sign { Minus = -1, Zero, Plus };
enum __attribute__((packed)) Level { Low, High = 200 };

KERNEL enum Sign enums(enum Level *levels, const int *c, int n) {
  enum Sign last = Zero;
  for (int i = 0; i < n; i++) { // vectorized
    last = c[i] < 0 ? Minus : Plus;
    levels[i] = levels[i] > 127 && last < Zero ? High : Low;
  }
  return last;
}

KERNEL void shorthand(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) // vectorized
    a[i] = (a[i]++, b[i] & 3)
               ?: _Generic(a[i], int: a[i] + (int)sizeof(b[i]), default: 0);
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    narrowUpdates(ARRAY(int8_t, n), ARRAY(uint16_t, n), ARRAY(int, n), n);
    mixedUpdates(ARRAY(int, n), ARRAY(float, n), ARRAY(double, n), n);
    mixedSigns(ARRAY(int64_t, n), ARRAY(int, n), ARRAY(unsigned, n), n);
  }
  FOR_EACH_LENGTH(n) {
    toFloats(ARRAY(float, n), ARRAY(double, n), ARRAY(uint64_t, n), n);
    fromFloats(ARRAY(uint8_t, n), ARRAY(uint64_t, n),
               ARRAY_IN(float, n, 0, 255), n);
  }
  FOR_EACH_LENGTH(n) {
    RECORD(truths(ARRAY(bool, n), ARRAY(bool, n), ARRAY(float, n),
                  ARRAY(int, n), false, n));
    RECORD((int)enums(ARRAY(enum Level, n), ARRAY(int, n), n));
    shorthand(ARRAY(int, n), ARRAY(int, n), n);
  }
}
