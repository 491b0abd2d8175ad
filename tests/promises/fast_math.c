// Each part of -ffast-math gives up one thing, and leaves the others exact.
// DEFINE: %{flags} =
// DEFINE: %{run} = weft -O2 -fweft-force -fweft-verify %{flags} %s -lm -o %t \
// DEFINE:   --dispatch=x86-64,x86-64-v3 -Rpass=weft 2>&1 \
// DEFINE:   | grep -c 'remark: vectorized' | grep '^[56]$' \
// DEFINE:   && %t | FileCheck %s --check-prefixes

// RUN: %{run}=ORDER,DIVIDE,ZERO,NAN,INF,UNFUSED,ERRNO,LIBM
// REDEFINE: %{flags} = -fassociative-math -fno-signed-zeros
// RUN: %{run}=DIVIDE,NAN,INF,ERRNO,LIBM
// REDEFINE: %{flags} = -freciprocal-math -fno-math-errno
// RUN: %{run}=ORDER,ZERO,NAN,INF,UNFUSED,LIBM
// REDEFINE: %{flags} = -fno-signed-zeros -fno-honor-infinities
// RUN: %{run}=ORDER,DIVIDE,NAN,UNFUSED,ERRNO,LIBM
// REDEFINE: %{flags} = -fno-honor-nans
// RUN: %{run}=ORDER,DIVIDE,ZERO,INF,UNFUSED,LIBM
// REDEFINE: %{flags} = -fapprox-func
// RUN: %{run}=ORDER,DIVIDE,ZERO,NAN,INF,UNFUSED,ERRNO,LIBM
// REDEFINE: %{flags} = -ffp-contract=fast
// RUN: %{run}=ORDER,DIVIDE,ZERO,NAN,INF,ERRNO,LIBM

#include <errno.h>
#include <math.h>
#include <stdio.h>

#define KERNEL __attribute__((noinline))
#define EACH for (int i = 0; i < n; i++)

KERNEL float sum(const float *a, int n) {
  float total = 0;
  EACH total += a[i];
  return total;
}
KERNEL void divide(float *a, float d, int n) { EACH a[i] /= d; }
KERNEL void atLeast(float *a, float low, int n) {
  EACH a[i] = a[i] < low ? low : a[i];
}
KERNEL void multiplyAdd(float *a, float c, int n) {
  EACH a[i] = a[i] * a[i] + c;
}
KERNEL void roots(float *a, int n) { EACH a[i] = sqrtf(a[i]); }
KERNEL void logarithms(float *a, int n) { EACH a[i] = log10f(a[i]); }

float terms[100] = {0x1p24f, [1 ... 99] = 1}, fives[100] = {[0 ... 99] = 5};
float corners[100] = {-0.0f, NAN, INFINITY}, negative[100] = {[50] = -1};
float nearOne[100] = {[0 ... 99] = 1 + 0x1p-23f};
float thousands[100] = {[0 ... 99] = 1000};

int main(int one, char **argv) {
  int n = 100 * one;
  // ORDER: sum 0x1p+24
  printf("sum %a\n", sum(terms, n));
  divide(fives, 3 * one, n);
  // DIVIDE: quotient 0x1.aaaaaap+0
  printf("quotient %a\n", fives[50]);
  atLeast(corners, one - 1, n);
  // ZERO: zero -0
  // NAN: unordered nan
  // INF: infinite inf
  printf("zero %g\nunordered %g\ninfinite %g\n", corners[0], corners[1],
         corners[2]);
  multiplyAdd(nearOne, -one - 0x1p-22f, n);
  // UNFUSED: rest 0x0p+0
  printf("rest %a\n", nearOne[50]);
  errno = 0;
  roots(negative, n);
  // ERRNO: domain 1
  printf("domain %d\n", *(volatile int *)&errno == EDOM);
  logarithms(thousands, n);
  // LIBM: logarithm 0x1.8p+1
  printf("logarithm %a\n", thousands[50]);
}
