// A remark's remedy works: each loop is missed as it stands, and vectorized once
// its author does what the remark says.
//
// DEFINE: %{compile} = weft -O2 -march=x86-64-v3 -Werror -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics -c %s -o %t.o
// RUN: %{compile} 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: %{compile} -DFOLLOWED -fno-math-errno -fapprox-func 2>&1 | FileCheck %s --check-prefix=FOLLOWED --implicit-check-not=remark:
// FOLLOWED-COUNT-7: remark: vectorized loop

// This also brings in the loop of glibc's bsearch, which gets no remark.
#include <stdlib.h>

#include <math.h>

#ifdef FOLLOWED
#define REMEDY(...) __VA_ARGS__
#else
#define REMEDY(...)
#endif

float dot(const float *a, const float *b, int n) {
  float sum = 0;
  // CHECK: :[[#@LINE+1]]:3: remark: {{.*}}start the block that adds with '#pragma clang fp reassociate(on)'
  for (int i = 0; i < n; i++) {
    REMEDY(_Pragma("clang fp reassociate(on)"))
    sum += a[i] * b[i];
  }
  return sum;
}

int sample(const float *chance, float coin, int n) {
  float below = 0;
  // CHECK: :[[#@LINE+1]]:3: remark: {{.*}}start the block that adds with '#pragma clang fp reassociate(on)'
  for (int i = 0; i < n; i++) {
    REMEDY(_Pragma("clang fp reassociate(on)"))
    below += chance[i];
    if (coin < below)
      return i;
  }
  return n - 1;
}

void activate(float *a, int n) {
  // CHECK: :[[#@LINE+1]]:3: remark: {{.*}}allow that with -fno-math-errno -fapprox-func
  for (int i = 0; i < n; i++)
    a[i] = tanhf(a[i]);
}

void lookUp(float *REMEDY(restrict) out, const float *table, const int *index, int n) {
  // CHECK: :[[#@LINE+1]]:3: remark: {{.*}}pass 'out' as a restrict pointer
  for (int i = 0; i < n; i++)
    out[index[i]] = 1 / (1 + 1 / (1 + 1 / table[index[i] + n]));
}

float results[4096];

void intoGlobal(const float *REMEDY(restrict) table, const long *index, int n) {
  // CHECK: :[[#@LINE+1]]:3: remark: {{.*}}pass 'table' as a restrict pointer
  for (int i = 0; i < n; i++)
    results[index[i]] = 1 / (1 + 1 / (1 + 1 / table[index[i]]));
}

struct Table {
  const float *values;
  int size;
};

// No restrict parameter parts `out` from a pointer that is read from memory.
void throughField(float *out, const struct Table *table, const long *index, int n) {
  REMEDY(_Pragma("GCC ivdep"))
  // CHECK: :[[#@LINE+1]]:3: remark: {{.*}}put '#pragma GCC ivdep' before the loop
  for (int i = 0; i < n; i++)
    out[index[i]] = 1 / (1 + 1 / (1 + 1 / table->values[index[i]]));
}

void fillRun(unsigned char *out, int *used, const int *length) {
  int at = *used;
#ifdef FOLLOWED
  int count = *length;
#else
#define count *length
#endif
  // CHECK: :[[#@LINE+1]]:3: remark: {{.*}}may change {{.*}}; read that into a local variable before the loop
  for (int j = 0; j < count; j++) {
    out[at++] = 1;
    if (at >= 257)
      return;
  }
}
