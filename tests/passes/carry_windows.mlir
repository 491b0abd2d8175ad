// RUN: weft-opt --weft-carry-windows --weft-simplify %s | FileCheck %s

// CHECK-LABEL: @near
// CHECK: scf.for {{.*}} iter_args(%[[WINDOW:.*]] = %{{.*}}) -> (vector<6xf32>)
// CHECK-NOT: transfer_read
// CHECK: vector.shuffle %[[WINDOW]], %[[WINDOW]] [0, 1, 2, 3]
// CHECK: vector.shuffle %[[WINDOW]], %{{.*}} [4, 5, 6, 7, 8, 9]
func.func @near(%a: i64, %n: i64) {
  %zero = arith.constant 0 : i64
  %four = arith.constant 4 : i64
  %gap = arith.constant 24 : i64
  %pad = arith.constant 0.0 : f32
  %ahead = weft.advance %a, %gap
  %from = weft.view %a : memref<?xf32>
  %to = weft.view %ahead : memref<?xf32>
  scf.for %i = %zero to %n step %four : i64 {
    %at = arith.index_cast %i : i64 to index
    %x = vector.transfer_read %from[%at], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    %y = arith.mulf %x, %x : vector<4xf32>
    vector.transfer_write %y, %to[%at] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  }
  return
}

// Another store may reach the window.
// CHECK-LABEL: @disturbed
// CHECK-NOT: iter_args
// CHECK: transfer_read
func.func @disturbed(%a: i64, %b: i64, %n: i64) {
  %zero = arith.constant 0 : i64
  %four = arith.constant 4 : i64
  %gap = arith.constant 24 : i64
  %pad = arith.constant 0.0 : f32
  %ahead = weft.advance %a, %gap
  %from = weft.view %a : memref<?xf32>
  %to = weft.view %ahead : memref<?xf32>
  scf.for %i = %zero to %n step %four : i64 {
    %at = arith.index_cast %i : i64 to index
    %x = vector.transfer_read %from[%at], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    vector.transfer_write %x, %to[%at] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
    weft.store %pad, %b : f32
  }
  return
}
