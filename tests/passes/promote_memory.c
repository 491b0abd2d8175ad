// What a loop passes to itself through memory is carried in a register.
//
// RUN: weft --emit=affine -march=x86-64 %s | weft-opt --split-input-file --weft-normalize --weft-promote-memory --weft-simplify | FileCheck %s

// CHECK-LABEL: @weft.total
// CHECK: %[[SUM:[0-9]+]] = scf.for {{.*}} iter_args
// CHECK-NOT: weft.store
// CHECK: scf.yield
// CHECK: weft.store %[[SUM]]
void total(int *restrict sum, const int *a, long n) {
  for (long i = 0; i < n; i++)
    *sum += a[i];
}

// CHECK-LABEL: @weft.doubling
// CHECK: scf.for {{.*}} iter_args
// CHECK-NOT: weft.load
// CHECK: weft.store %[[NEXT:[0-9]+]]
// CHECK-NEXT: scf.yield %[[NEXT]]
void doubling(float *a, long n) {
  for (long i = 1; i < n; i++)
    a[i] = a[i - 1] * 2;
}
