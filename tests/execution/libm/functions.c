// Each libm function in a kernel, against the C library's own result.

// flags: -fno-math-errno -fapprox-func
#include "tests/execution/harness/support.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { Length = 203 };

static const double rare[] = {0.0,  -0.0, 1,    -1,       1e-40,     1e-310,
                              -100, -730, 1e20, INFINITY, -INFINITY, NAN};

// Mostly ordinary numbers, so that a slow path serves only part of a vector.
static double argument(void) {
  if (nextRandom() % 8 == 0)
    return rare[nextRandom() % (sizeof rare / sizeof *rare)];
  double unit = nextRandom() % 200001 / 1e5 - 1;
  return nextRandom() % 2 ? unit : 20 * unit;
}

// Allows 4 ULP for the kernel, and 4 for the library that judges it.
static void expectNear(const char *name, double x, double actual,
                       double expected, double epsilon, double least) {
  if (isnan(expected) ? isnan(actual)
                      : !signbit(actual) == !signbit(expected) &&
                            (actual == expected ||
                             (isfinite(expected) &&
                              fabs(actual - expected) <=
                                  8 * fmax(epsilon * fabs(expected), least))))
    return;
  fprintf(stderr, "%s of %a is %a, not %a\n", name, x, actual, expected);
  exit(1);
}

// `expression` is of x and y. One lane in four is inactive.
#define DEFINE(T, LIMITS, name, expression)                                    \
  KERNEL static T name##Once(T x, T y) { return expression; }                  \
  KERNEL void name##Loop(T *out, const T *xs, const T *ys, const int *keep,    \
                         int n) {                                              \
    for (int i = 0; i < n; i++) {                                              \
      T x = xs[i], y = ys[i];                                                  \
      if (keep[i])                                                             \
        out[i] = expression;                                                   \
    }                                                                          \
  }                                                                            \
  static void name##Test(void) {                                               \
    T out[Length], xs[Length], ys[Length];                                     \
    int keep[Length];                                                          \
    for (int i = 0; i < Length; i++) {                                         \
      out[i] = xs[i] = argument();                                             \
      ys[i] = argument();                                                      \
      keep[i] = nextRandom() % 4;                                              \
    }                                                                          \
    name##Loop(out, xs, ys, keep, Length);                                     \
    for (int i = 0; i < Length; i++)                                           \
      expectNear(#name, xs[i], out[i],                                         \
                 keep[i] ? name##Once(xs[i], ys[i]) : xs[i], LIMITS##_EPSILON, \
                 LIMITS##_TRUE_MIN);                                           \
    puts(#name);                                                               \
  }

// The unit test covers both precisions of each; one keeps this test short.
#define FLOAT(name, ...) DEFINE(float, FLT, name, name##f(__VA_ARGS__))
#define DOUBLE(name, ...) DEFINE(double, DBL, name, name(__VA_ARGS__))

FLOAT(exp, x)                                // vectorized
DOUBLE(exp2, x)                              // vectorized
FLOAT(expm1, x)                              // vectorized
FLOAT(log, x)                                // vectorized
DOUBLE(log2, x)                              // vectorized
FLOAT(log10, x)                              // vectorized
DOUBLE(log1p, x)                             // vectorized
FLOAT(pow, x, y)                             // vectorized
DOUBLE(cbrt, x)                              // vectorized
FLOAT(sin, x)                                // vectorized
DOUBLE(cos, x)                               // vectorized
FLOAT(tan, x)                                // vectorized
FLOAT(asin, x)                               // vectorized
DOUBLE(acos, x)                              // vectorized
DOUBLE(atan, x)                              // vectorized
FLOAT(atan2, x, y)                           // vectorized
DOUBLE(sinh, x)                              // vectorized
DOUBLE(cosh, x)                              // vectorized
FLOAT(tanh, x)                               // vectorized
DOUBLE(asinh, x)                             // vectorized
FLOAT(acosh, x)                              // vectorized
DOUBLE(atanh, x)                             // vectorized
FLOAT(erf, x)                                // vectorized
DOUBLE(erfc, x)                              // vectorized
DEFINE(float, FLT, gamma, powf(x, 1 / 2.4f)) // vectorized

int main(void) {
  expTest();
  exp2Test();
  expm1Test();
  logTest();
  log2Test();
  log10Test();
  log1pTest();
  powTest();
  cbrtTest();
  sinTest();
  cosTest();
  tanTest();
  asinTest();
  acosTest();
  atanTest();
  atan2Test();
  sinhTest();
  coshTest();
  tanhTest();
  asinhTest();
  acoshTest();
  atanhTest();
  erfTest();
  erfcTest();
  gammaTest();
}
