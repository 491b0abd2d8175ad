// Invariant work leaves a loop once, unless it could trap.
//
// RUN: weft-opt --weft-simplify %s | FileCheck %s --implicit-check-not=arith.muli --implicit-check-not=arith.xori

// CHECK: %[[SQUARE:.*]] = arith.muli %arg2, %arg2
// CHECK: affine.for
// CHECK: %[[REST:.*]] = arith.remsi %[[SQUARE]], %arg3
// CHECK: weft.store %[[REST]]
func.func @hoist(%p: i64, %n: index, %x: i32, %y: i32) {
  affine.for %i = 0 to %n {
    %square = arith.muli %x, %x : i32
    %again = arith.muli %x, %x : i32
    %unused = arith.xori %x, %y : i32
    %rest = arith.remsi %square, %y : i32
    weft.store %rest, %p : i32
    weft.store %again, %p : i32
  }
  return
}
