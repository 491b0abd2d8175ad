// Each volatile or atomic access happens, once and at its own width.
// RUN: weft -O2 -fweft-force -fweft-verify -fno-unroll-loops -Rpass=weft \
// RUN:   -Xclang -verify -S -emit-llvm %s -o - | FileCheck %s
// expected-no-diagnostics

#define EACH for (int i = 0; i < n; i++)

struct Device {
  int plain;
  volatile int status;
};
struct Flags {
  unsigned low : 3, high : 29;
};

// CHECK-LABEL: @drain(
// CHECK: load volatile i32
void drain(int *out, volatile int *port, int n) { EACH out[i] = *port; }

// CHECK-LABEL: @field(
// CHECK: store volatile i32
void field(struct Device *all, int n) { EACH all[i].status = i; }

// CHECK-LABEL: @copy(
// CHECK: @llvm.memcpy{{.*}} i1 true)
void copy(struct Device *to, struct Device *from, int n) {
  EACH to[i] = from[i];
}

// CHECK-LABEL: @counter(
// CHECK: store volatile i32
void counter(int *out, int n) {
  for (volatile int i = 0; i < n; i++)
    out[i] = 1;
}

static int peek(const int *at) { return *(const volatile int *)at; }
// CHECK-LABEL: @helper(
// CHECK: load volatile i32
void helper(int *a, int n) { EACH a[i] += peek(a); }

// CHECK-LABEL: @discarded(
// CHECK: load volatile i32
void discarded(int *out, volatile int *port, int n) {
  EACH out[i] = ((void)*port, i);
}

// CHECK-LABEL: @increment(
// CHECK: atomicrmw add
void increment(_Atomic int *a, int n) { EACH a[i]++; }

// CHECK-LABEL: @relaxed(
// CHECK: load atomic i32
void relaxed(int *a, int *b, int n) {
  EACH a[i] = __atomic_load_n(b + i, __ATOMIC_RELAXED);
}

// CHECK-LABEL: @fenced(
// CHECK: fence seq_cst
void fenced(int *a, int n) {
  EACH {
    a[i] = i;
    __sync_synchronize();
  }
}

// CHECK-LABEL: @bits(
// CHECK: and {{.*}} -8
void bits(struct Flags *all, int n) { EACH all[i].low = i; }
