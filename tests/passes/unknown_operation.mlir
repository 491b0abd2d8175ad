// An operation that has no vector form leaves its loop as it is, with a remark.
//
// RUN: weft-opt --weft-vectorize=force --verify-diagnostics %s | FileCheck %s --implicit-check-not=vector

// CHECK: affine.for
// CHECK-NEXT: memref.atomic_rmw
// expected-remark @below {{it holds a 'memref.atomic_rmw', which has no vector form}}
func.func @atomic(%a: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    %old = memref.atomic_rmw addf %x, %a[%i] : (f32, memref<?xf32>) -> f32
  }
  return
}
