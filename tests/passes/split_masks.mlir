// RUN: weft-opt --weft-split-masks --weft-simplify %s | FileCheck %s

// CHECK-LABEL: @halving
// CHECK: weft.loop carry({{.*}} : vector<4xf32>, vector<4xf32>, vector<4xi1>, vector<4xi1>)
// CHECK-NOT: vector<8x
// CHECK: weft.any_lane %{{.*}} : (vector<4xi1>)
// CHECK: weft.next
// CHECK: vector.shuffle {{.*}} [0, 1, 2, 3, 4, 5, 6, 7]
func.func @halving(%start: vector<8xf32>, %active: vector<8xi1>) -> vector<8xf32> {
  %half = arith.constant dense<0.5> : vector<8xf32>
  %end:2 = weft.loop carry(%start, %active : vector<8xf32>, vector<8xi1>) -> vector<8xf32>, vector<8xi1> {
  ^bb0(%i: i64, %x: vector<8xf32>, %live: vector<8xi1>):
    %less = arith.mulf %x, %half : vector<8xf32>
    %large = arith.cmpf ogt, %less, %half : vector<8xf32>
    %staying = arith.andi %live, %large : vector<8xi1>
    %next = arith.select %staying, %less, %x : vector<8xi1>, vector<8xf32>
    %more = weft.any_lane %staying : (vector<8xi1>) -> i1
    weft.next %more, %next, %staying : vector<8xf32>, vector<8xi1>
  }
  return %end#0 : vector<8xf32>
}
