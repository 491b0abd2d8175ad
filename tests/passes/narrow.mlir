// Arithmetic shrinks to the bits that its result needs, and no further.
//
// RUN: weft-opt --weft-narrow --weft-simplify %s | FileCheck %s

// CHECK-LABEL: @lowBits
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %arg0, %arg1 : vector<8xi8>
// CHECK-NEXT: return %[[SUM]]
func.func @lowBits(%a: vector<8xi8>, %b: vector<8xi8>) -> vector<8xi8> {
  %x = arith.extui %a : vector<8xi8> to vector<8xi32>
  %y = arith.extui %b : vector<8xi8> to vector<8xi32>
  %sum = arith.addi %x, %y : vector<8xi32>
  %result = arith.trunci %sum : vector<8xi32> to vector<8xi8>
  return %result : vector<8xi8>
}

// CHECK-LABEL: @highBits
// CHECK: arith.muli {{.*}} : i16
// CHECK: arith.shrui {{.*}} : i16
func.func @highBits(%a: i8, %b: i8) -> i8 {
  %seven = arith.constant 7 : i32
  %x = arith.extui %a : i8 to i32
  %y = arith.extui %b : i8 to i32
  %product = arith.muli %x, %y : i32
  %high = arith.shrsi %product, %seven : i32
  %result = arith.trunci %high : i32 to i8
  return %result : i8
}

// Cutting wide data down costs more than one narrow step saves.
// CHECK-LABEL: @noGain
// CHECK-NOT: arith.trunci
// CHECK: return
func.func @noGain(%p: vector<8xi32>) -> vector<8xi32> {
  %shift = arith.constant dense<24> : vector<8xi32>
  %bias = arith.constant dense<300> : vector<8xi32>
  %top = arith.shrui %p, %shift : vector<8xi32>
  %result = arith.addi %top, %bias : vector<8xi32>
  return %result : vector<8xi32>
}
