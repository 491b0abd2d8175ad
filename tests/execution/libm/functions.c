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

#define BOTH(name, ...)                                                        \
  DEFINE(float, FLT, name##Float, name##f(__VA_ARGS__))                        \
  DEFINE(double, DBL, name##Double, name(__VA_ARGS__))

BOTH(exp, x)                                 // vectorized
BOTH(exp2, x)                                // vectorized
BOTH(expm1, x)                               // vectorized
BOTH(log, x)                                 // vectorized
BOTH(log2, x)                                // vectorized
BOTH(log10, x)                               // vectorized
BOTH(log1p, x)                               // vectorized
BOTH(pow, x, y)                              // vectorized
BOTH(cbrt, x)                                // vectorized
BOTH(sin, x)                                 // vectorized
BOTH(cos, x)                                 // vectorized
BOTH(tan, x)                                 // vectorized
BOTH(asin, x)                                // vectorized
BOTH(acos, x)                                // vectorized
BOTH(atan, x)                                // vectorized
BOTH(atan2, x, y)                            // vectorized
BOTH(sinh, x)                                // vectorized
BOTH(cosh, x)                                // vectorized
BOTH(tanh, x)                                // vectorized
BOTH(asinh, x)                               // vectorized
BOTH(acosh, x)                               // vectorized
BOTH(atanh, x)                               // vectorized
BOTH(erf, x)                                 // vectorized
BOTH(erfc, x)                                // vectorized
DEFINE(float, FLT, gamma, powf(x, 1 / 2.4f)) // vectorized

#define RUN(name) name##FloatTest(), name##DoubleTest()

int main(void) {
  RUN(exp);
  RUN(exp2);
  RUN(expm1);
  RUN(log);
  RUN(log2);
  RUN(log10);
  RUN(log1p);
  RUN(pow);
  RUN(cbrt);
  RUN(sin);
  RUN(cos);
  RUN(tan);
  RUN(asin);
  RUN(acos);
  RUN(atan);
  RUN(atan2);
  RUN(sinh);
  RUN(cosh);
  RUN(tanh);
  RUN(asinh);
  RUN(acosh);
  RUN(atanh);
  RUN(erf);
  RUN(erfc);
  gammaTest();
}
