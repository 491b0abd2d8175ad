// Arithmetic that C spells in `int` is recognized in its narrow type.
//
// RUN: weft-opt --weft-idioms --weft-narrow --weft-simplify %s | FileCheck %s --implicit-check-not=weft.idiom

// CHECK-LABEL: @saturates
// CHECK: %[[SUM:.*]] = weft.idiom "add_sat" %arg0, %arg1 : i8
// CHECK: return %[[SUM]]
func.func @saturates(%a: i8, %b: i8) -> i8 {
  %most = arith.constant 255 : i32
  %x = arith.extui %a : i8 to i32
  %y = arith.extui %b : i8 to i32
  %sum = arith.addi %x, %y : i32
  %clamped = arith.minsi %sum, %most : i32
  %result = arith.trunci %clamped : i32 to i8
  return %result : i8
}

// CHECK-LABEL: @averages
// CHECK: %[[MEAN:.*]] = weft.idiom "average" %arg0, %arg1 : i8
// CHECK: return %[[MEAN]]
func.func @averages(%a: i8, %b: i8) -> i8 {
  %one = arith.constant 1 : i32
  %x = arith.extui %a : i8 to i32
  %y = arith.extui %b : i8 to i32
  %sum = arith.addi %x, %y : i32
  %rounded = arith.addi %sum, %one : i32
  %half = arith.shrsi %rounded, %one : i32
  %result = arith.trunci %half : i32 to i8
  return %result : i8
}
