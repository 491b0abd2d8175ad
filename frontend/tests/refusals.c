// A loop outside the kernel language gets a remark that says why.
// RUN: weft -O2 -Rpass-missed=weft -fno-caret-diagnostics -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s

#include <math.h>
#include <setjmp.h>
#include <string.h>

#define EACH for (int i = 0; i < n; i++)
int elsewhere(int);
void release(int *);
__attribute__((noinline)) static int kept(int x) { return x; }
__attribute__((weak)) int replaceable(int x) { return x; }
static int recursive(int x) { return x ? recursive(x - 1) : 0; }
static int indirect(int x) { return elsewhere(x); }

void calls(int *a, float *f, int (*target)(int), int n) {
  // CHECK: :[[#@LINE+1]]:3: remark: loop not vectorized: it calls 'elsewhere', which is not defined in this file (line 15, in 'indirect'); define it here
  EACH a[i] = indirect(i);
  // CHECK: :[[#@LINE+1]]:{{.*}} 'kept', which must not be inlined
  EACH a[i] = kept(i);
  // CHECK: :[[#@LINE+1]]:{{.*}} 'replaceable', which the linker may replace
  EACH a[i] = replaceable(i);
  // CHECK: :[[#@LINE+1]]:{{.*}} 'recursive', which is recursive
  EACH a[i] = recursive(i);
  // CHECK: :[[#@LINE+1]]:{{.*}} the target of 'target(i)' is not known
  EACH a[i] = target(i);
  // CHECK: :[[#@LINE+1]]:{{.*}} 'expf' {{.*}} -fno-math-errno -fapprox-func
  EACH f[i] = expf(f[i]);
  // CHECK: :[[#@LINE+1]]:{{.*}} 'fmodf', which has no vector form
  EACH f[i] = fmodf(f[i], 3);
  // CHECK: :[[#@LINE+1]]:{{.*}} the size of a 'memcpy' is not a constant
  EACH memcpy(a + i, f, n);
}

struct Flags {
  int low : 3;
};
struct Large {
  int words[100];
};

void data(volatile int *v, _Atomic int *atomic, long double *wide,
          __int128 *huge, int __attribute__((address_space(256))) * far,
          struct Flags *flags, struct Large *large, int n) {
  // CHECK: :[[#@LINE+1]]:{{.*}} 'v[i + 1]' is volatile
  EACH v[i + 1] = 0;
  // CHECK: :[[#@LINE+1]]:{{.*}} it computes with '_Atomic(int)'
  EACH atomic[i]++;
  // CHECK: :[[#@LINE+1]]:{{.*}} it computes with 'long double'
  EACH wide[i] = i;
  // CHECK: :[[#@LINE+1]]:{{.*}} it computes with '__int128'
  EACH huge[i] = i;
  // CHECK: :[[#@LINE+1]]:{{.*}} it computes with {{.*}}address_space(256)
  EACH far[i] = i;
  // CHECK: :[[#@LINE+1]]:{{.*}} 'low' is a bit-field
  EACH flags[i].low = 1;
  // CHECK: :[[#@LINE+1]]:{{.*}} a whole 'struct Large'
  EACH large[i] = large[0];
  // CHECK: :[[#@LINE+1]]:{{.*}} 'held' needs a cleanup
  EACH { int held __attribute__((cleanup(release))) = i; }
  // CHECK: :[[#@LINE+1]]:{{.*}} the variable-length array 'scratch'
  EACH { int scratch[i + 1]; }
}

struct Large control(int *a, struct Large *large, int n) {
  // CHECK: :[[#@LINE+1]]:{{.*}} inline assembly
  EACH __asm__("");
  // CHECK: :[[#@LINE+1]]:{{.*}} 'goto again' goes backward
  EACH {
  again:
    if (--a[i] > 0)
      goto again;
  }
  // CHECK: :[[#@LINE+1]]:{{.*}} a jump leaves a statement expression
  EACH a[i] = ({
    if (a[i])
      continue;
    1;
  });
  // CHECK: :[[#@LINE+1]]:{{.*}} it returns what is not a number or a pointer
  EACH if (a[i]) return large[i];
  if (n & 1)
    goto middle;
  // CHECK: :[[#@LINE+1]]:{{.*}} its label 'middle' is entered from outside
  while (n > 0) {
    n--;
  middle:
    a[n--] = 0;
  }
  return *large;
}

// CHECK: :[[#@LINE+1]]:{{.*}} the function is 'optnone'
__attribute__((optnone)) void unoptimized(int *a, int n) { EACH a[i] = 0; }

// CHECK: :[[#@LINE+1]]:{{.*}} the function chooses its own target
__attribute__((target("avx2"))) void targeted(int *a, int n) { EACH a[i] = 0; }

void jumps(jmp_buf point, int *a, int n) {
  setjmp(point);
  // CHECK: :[[#@LINE+1]]:{{.*}} the function calls 'setjmp'
  EACH a[i] = 0;
}

void environment(float *f, int n) {
#pragma STDC FENV_ACCESS ON
  // CHECK: :[[#@LINE+1]]:{{.*}} the floating-point environment
  EACH f[i] *= 3;
}

#line 500 "generated.y"
// CHECK: generated.y:501:{{.*}} (line 501)
void renumbered(int *a, int n) { EACH a[i] = elsewhere(i); }
