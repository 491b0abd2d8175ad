// Each 1-D transfer that is in bounds becomes the explicit operation for it.
//
// RUN: weft-opt --weft-legalize-transfers %s | FileCheck %s --implicit-check-not=vector.transfer

// CHECK-LABEL: @inBounds
// CHECK: affine.for %[[I:.*]] = 0 to
// CHECK: %[[V:.*]] = affine.vector_load %arg0[%[[I]] + 4] : memref<?xf32>, vector<4xf32>
// CHECK: affine.vector_store %[[V]], %arg0[%[[I]]]
func.func @inBounds(%a: memref<?xf32>, %n: index, %pad: f32) {
  %c4 = arith.constant 4 : index
  affine.for %i = 0 to %n step 4 {
    %next = arith.addi %i, %c4 : index
    %v = vector.transfer_read %a[%next], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    vector.transfer_write %v, %a[%i] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  }
  return
}

// CHECK-LABEL: @masked
// CHECK: %[[PAD:.*]] = vector.broadcast %arg3
// CHECK: %[[V:.*]] = vector.maskedload %arg0[%arg1], %arg2, %[[PAD]]
// CHECK: vector.maskedstore %arg0[%arg1], %arg2, %[[V]]
func.func @masked(%a: memref<?xf32>, %i: index, %mask: vector<4xi1>, %pad: f32) {
  %v = vector.transfer_read %a[%i], %pad, %mask {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  vector.transfer_write %v, %a[%i], %mask {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  return
}

// CHECK-LABEL: @scalable
// CHECK: %[[V:.*]] = vector.load %arg0[%arg1] : memref<?xf32>, vector<[4]xf32>
// CHECK: vector.store %[[V]], %arg0[%arg1]
func.func @scalable(%a: memref<?xf32>, %i: index, %pad: f32) {
  %v = vector.transfer_read %a[%i], %pad {in_bounds = [true]} : memref<?xf32>, vector<[4]xf32>
  vector.transfer_write %v, %a[%i] {in_bounds = [true]} : vector<[4]xf32>, memref<?xf32>
  return
}

// CHECK-LABEL: @mayLeaveItsBounds
// CHECK: vector.transfer_read
func.func @mayLeaveItsBounds(%a: memref<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %v = vector.transfer_read %a[%i], %pad : memref<?xf32>, vector<4xf32>
  return %v : vector<4xf32>
}
