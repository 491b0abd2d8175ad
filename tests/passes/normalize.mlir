// Loops come to count from 0 by 1 in i64, and accesses to use addresses.
//
// RUN: weft-opt --weft-normalize --weft-simplify %s | FileCheck %s --implicit-check-not=affine. --implicit-check-not=memref.

// CHECK-LABEL: @stepped
// CHECK: scf.for %[[I:.*]] = %c0_i64 to %c33_i64 step %c1_i64
// CHECK: %[[STEPS:.*]] = arith.muli %[[I]], %c3_i64
// CHECK: %[[INDEX:.*]] = arith.addi %[[STEPS]], %c2_i64
// CHECK: %[[BYTES:.*]] = arith.muli %[[INDEX]], %c4_i64
// CHECK: %[[WHERE:.*]] = weft.advance %{{.*}}, %[[BYTES]]
// CHECK: weft.store %arg1, %[[WHERE]]
func.func @stepped(%a: memref<?xf32>, %x: f32) {
  affine.for %i = 2 to 100 step 3 {
    affine.store %x, %a[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @parallel
// CHECK-COUNT-2: scf.for
// CHECK: weft.store
// CHECK-COUNT-2: } {weft.independent}
func.func @parallel(%a: memref<?x64xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%n, %n) step (%c1, %c1) {
    memref.store %x, %a[%i, %j] : memref<?x64xf32>
  }
  return
}
