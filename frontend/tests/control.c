// Jumps get a flag only where something has to test it.
// RUN: weft -O2 --emit=mlir %s | FileCheck %s

// CHECK-LABEL: @weft.plain.
// CHECK-NOT: alloca 1
// CHECK: %[[MORE:.*]] = arith.cmpi slt
// CHECK-NEXT: scf.if %[[MORE]]
// CHECK-NOT: scf.if
// CHECK: weft.next %[[MORE]]
void plain(int *a, int n) {
  for (int i = 0; i < n; i++)
    do {
      a[i] = 0;
    } while (0);
}

// CHECK-LABEL: @weft.skips.
// CHECK-NOT: alloca 1
// CHECK: } else {
// CHECK: arith.constant 42
// CHECK-NOT: alloca 1
// CHECK: return
void skips(int *a, int n) {
  for (int i = 0; i < n; i++) {
    if (a[i])
      continue;
    a[i] = 42;
  }
}

// CHECK-LABEL: @weft.stops.
// CHECK: weft.loop
// CHECK: %[[FLAG:.*]] = weft.alloca 1
// CHECK: weft.store %true{{.*}}, %[[FLAG]]
// CHECK-NEXT: } else {
// CHECK: weft.load %[[FLAG]]
// CHECK-NOT: scf.if
// CHECK: weft.next
void stops(int *a, int n) {
  for (int i = 0; i < n; i++) {
    if (a[i])
      break;
    a[i] = 42;
  }
}

// CHECK-LABEL: @weft.cases.
// CHECK-NOT: alloca 1
// CHECK: arith.constant 11
// CHECK: } else {
// CHECK: arith.constant 22
// CHECK: } else {
// CHECK-NOT: scf.if
// CHECK: arith.constant 33
void cases(int *a, int n) {
  for (int i = 0; i < n; i++)
    switch (a[i]) {
    default:
      a[i] = 33;
      break;
    case 1:
      a[i] = 11;
      break;
    case 2:
      a[i] = 22;
    }
}

// Clang emits no code for these calls, so they do not end the region.
// CHECK-LABEL: @weft.dead.
void trace(int);
void dead(int *a, int n) {
  for (int i = 0; i < n; i++) {
    if (0)
      trace(i);
    a[i] = sizeof(int) == 4 ? 1 : (trace(i), 2);
  }
}

// The loops inside one that is refused are regions of their own.
// CHECK: @weft.inner.[[#@LINE+4]](
void inner(int *a, int n) {
  for (int pass = 0; pass < 3; pass++) {
    trace(pass);
    for (int i = 0; i < n; i++)
      a[i]++;
  }
}

// CHECK-NOT: @weft.unused
static inline void unused(int *a, int n) {
  while (n--)
    *a++ = 0;
}
