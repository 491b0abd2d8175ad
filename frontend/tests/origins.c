// Arguments carry only the facts about aliasing that can be proved.
// RUN: weft -O2 --emit=mlir %s | FileCheck %s

__attribute__((malloc)) void *malloc(unsigned long);
void escape(void *);
#define COPY(to, from)                                                         \
  for (int i = 0; i < 64; i++)                                                 \
  to[i] = from[i]

// CHECK-LABEL: @weft.restricted.
// CHECK-SAME: %arg0: i64 {weft.origin = 0 : i64}, %arg1: i64 {weft.exclusive, weft.origin = 1 : i64})
void restricted(int *restrict p, int *q) { COPY(p, q); }

// CHECK-LABEL: @weft.derived.
// CHECK-SAME: %arg0: i64 {weft.exclusive, weft.origin = 0 : i64}, %arg1: i64 {weft.exclusive, weft.origin = 0 : i64})
void derived(int *restrict p) {
  int *q = &p[1];
  q += 2;
  COPY(p, q);
}

// CHECK-LABEL: @weft.reassigned.
// CHECK-SAME: (%arg0: i64, %arg1: i64 {weft.exclusive, weft.origin = 0 : i64})
void reassigned(int *restrict p, int *q, int inPlace) {
  if (inPlace)
    q = p;
  COPY(p, q);
}

// CHECK-LABEL: @weft.throughMemory.
// CHECK-SAME: (%arg0: i64, %arg1: i64 {
void throughMemory(int *restrict p, int *q) {
  escape(&q);
  int *r = q;
  COPY(p, r);
}

// CHECK-LABEL: @weft.allocated.
// CHECK-SAME: %arg1: i64 {weft.exclusive, weft.origin = 1 : i64})
int *allocated(int *p) {
  int *q = malloc(256);
  COPY(q, p);
  return q;
}

int global[64];
extern const int unsized[];
// CHECK-LABEL: @weft.globals.
// CHECK-SAME: %arg0: i64 {weft.exclusive, weft.object = 0 : i64, weft.origin = 0 : i64}, %arg1: i64 {weft.object = 256 : i64, weft.origin = 1 : i64})
void globals(void) { COPY(global, unsized); }

extern int alias[64] __attribute__((alias("global")));
__attribute__((weak)) int weak[64];
// CHECK-LABEL: @weft.indistinct.
// CHECK-SAME: (%arg0: i64, %arg1: i64)
void indistinct(void) { COPY(alias, weak); }

// CHECK-LABEL: @weft.local.
// CHECK-SAME: %arg1: i64 {weft.exclusive, weft.object = 256 : i64, weft.origin = 1 : i64})
void local(int *p) {
  int buffer[64];
  COPY(buffer, p);
  escape(buffer);
}
