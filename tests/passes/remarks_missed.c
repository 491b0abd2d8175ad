// A miss names its obstacle in the user's words, and the remedy if there is one.
// Its tag is the remark's name in the optimization record.
//
// RUN: weft -O2 -march=x86-64-v3 -Rpass-missed=weft -fno-caret-diagnostics -fsave-optimization-record -foptimization-record-passes=weft -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: FileCheck %s --check-prefix=TAG < %t.opt.yaml
//
// RUN: weft -O2 --target=riscv64-linux-gnu -march=rv64gc -Rpass-missed=weft -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=SCALAR
// SCALAR: loop not vectorized: the target has no vector instructions for it

float rounds(const float *a, int n) {
  float total = 0;
  // TAG: Name: Recurrence{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: adding to 'total' in another order would round differently; to allow it, start the block that adds with '#pragma clang fp reassociate(on)', or use -ffast-math
  for (int i = 0; i < n; i++)
    total += a[i];
  return total;
}

void logistic(float *a, float state, int n) {
  // TAG: Name: Recurrence{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: each value of 'state' needs the one from the iteration before
  for (int i = 0; i < n; i++)
    a[i] = state = state * (1 - state);
}

void throughMemory(int *a, int n) {
  // TAG: Name: Recurrence{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: 'a[i / 2]' may be the element that 'a[i]' wrote in an earlier iteration
  for (int i = 0; i < n; i++)
    a[i] = a[i / 2] + 1;
}

void histogram(int *bins, const unsigned char *in, int n) {
  // TAG: Name: Recurrence{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: an earlier iteration may have written the same 'bins[in[i]]'
  for (int i = 0; i < n; i++)
    bins[in[i]]++;
}

void sweeps(float *a, int m, int n) {
  // TAG: Name: Dependence{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: several iterations may write the same 'a[i + j]'
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++)
      a[i + j] *= 3;
}

void wavefront(float (*a)[100], int n) {
  // TAG: Name: Dependence{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: 'a[i - 1][j + 1]' and 'a[i][j]' may be the same element in different iterations, so another loop of its nest is vectorized
  for (int i = 1; i < n; i++)
    for (int j = 0; j < 90; j++)
      a[i][j] += a[i - 1][j + 1];
}

void lookUp(float *out, const float *table, const long *index, int n) {
  // TAG: Name: Overlap{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: 'table[index[i]]' and 'out[index[i]]' may overlap, {{.*}}; if they never do, pass 'out' as a restrict pointer
  for (int i = 0; i < n; i++)
    out[index[i]] = table[index[i]];
}

void changingBound(int *out, const long *index, const int *size) {
  // TAG: Name: Overlap{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: 'out[index[i]]' may change '*size'; read that into a local variable before the loop
  for (int i = 0; i < *size; i++)
    out[index[i]] = 0;
}

unsigned keepPositive(int *restrict out, const int *in) {
  unsigned count = 0;
  // TAG: Name: Wrap{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: 'count' may wrap around; make it a size_t
  for (long i = 0; in[i]; i++)
    if (in[i] > 0)
      out[count++] = in[i];
  return count;
}

void localArray(int *restrict out, const int *in, int n) {
  // TAG: Name: LocalArray{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: each iteration has its own 'scratch', which it does not use as a plain array
  for (int i = 0; i < n; i++) {
    int scratch[4] = {i, 1, 2, 3};
    out[i] = ((char *)scratch)[in[i]];
  }
}

int exitDivides(const int *a, int n) {
  // TAG: Name: ExitTrap{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: its exit test divides, which could trap past the exit
  for (int i = 0; i < n; i++)
    if (1000 / a[i] == 7)
      return i;
  return -1;
}

int exitGathers(const int *table, const int *index, int n) {
  // TAG: Name: ExitGather{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: its exit test reads 'table[index[i]]', which could trap past the exit
  for (int i = 0; i < n; i++)
    if (table[index[i]] == 7)
      return i;
  return -1;
}

int exitRecurs(const int *a, int state, int n) {
  // TAG: Name: ExitRecurrence{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: its exit test cannot look ahead: each value of 'state' needs
  for (int i = 0; i < n; i++)
    if ((state = state * state + a[i]) == 7)
      return i;
  return -1;
}

void exitReadsAStore(short *a, int n) {
  // TAG: Name: ExitStore{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: its exit test needs the store to 'a[2 * i]'
  for (int i = 0; i < n; i++) {
    a[2 * i] = i;
    if (a[i] == 7)
      break;
  }
}

void outerExit(int (*a)[100], int n) {
  // TAG: Name: OuterExit{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: it holds other loops and may end early
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < 100; j++)
      a[i][j]++;
    if (a[i][0] == 7)
      break;
  }
}

void rows(float (*restrict out)[100], float (*in)[100], int n) {
  // TAG: Name: Inner{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: vectors do more for another loop of its nest
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 90; j++)
      out[i][j] = in[i][j] + 1;
}

void divides(long *restrict out, const long *in, long n) {
  // TAG: Name: Cost{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: vector code would not be faster on this target
  for (long i = 0; i < n; i++)
    out[i] /= in[i];
}

void disabled(float *a, int n) {
#pragma clang loop vectorize(disable)
  // TAG: Name: Disabled{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: a pragma turns vectorization off
  for (int i = 0; i < n; i++)
    a[i] = 1;
}

void three(float *a) {
  // TAG: Name: Short{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: it is short enough for Clang to unroll
  for (int i = 0; i < 3; i++)
    a[i] = 1;
}

void idle(int n) {
  // TAG: Name: NoLoop{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: it does nothing that needs a loop
  for (int i = 0; i < n; i++)
    continue;
}

void endless(int *a) {
  // TAG: Name: Endless{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: it is or holds a loop that never ends
  for (;;)
    ++*a;
}

void initializerStores(int *a, int i, int n) {
  // TAG: Name: Initializer{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: its initializer or exit stores to memory or holds a loop; make that a statement of its own
  for (a[0] = 0; i < n; i++)
    a[i] = i;
}

#define FOUR(x) x x x x

void huge(int *a, int *b, int n) {
  // TAG: Name: Limit{{$}}
  // CHECK: .c:[[#@LINE+1]]:3: remark: loop not vectorized: it has more than 256 loads and stores; split it
  for (int i = 0; i < n; i++) {
    FOUR(FOUR(FOUR(FOUR(a[i] += b[i];))))
  }
}
