// Stores are forwarded and loads reused in vector code, whichever operations
// make them.
//
// RUN: weft-opt --weft-forward %s | FileCheck %s

!array = memref<?xf32>
!lanes = vector<4xf32>
!mask = vector<4xi1>

// CHECK-LABEL: @forwardsAStore
// CHECK-NEXT: vector.transfer_write %arg2
// CHECK-NEXT: return %arg2
func.func @forwardsAStore(%a: !array, %i: index, %v: !lanes) -> !lanes {
  vector.transfer_write %v, %a[%i] {in_bounds = [true]} : !lanes, !array
  %x = vector.load %a[%i] : !array, !lanes
  return %x : !lanes
}

// CHECK-LABEL: @reusesALoadPastTheNextVector
// CHECK-NEXT: %[[X:.*]] = vector.load
// CHECK-NEXT: affine.vector_store
// CHECK-NEXT: return %[[X]], %[[X]]
func.func @reusesALoadPastTheNextVector(%a: !array, %i: index, %v: !lanes) -> (!lanes, !lanes) {
  %x = vector.load %a[%i] : !array, !lanes
  affine.vector_store %v, %a[%i + 4] : !array, !lanes
  %y = affine.vector_load %a[%i] : !array, !lanes
  return %x, %y : !lanes, !lanes
}

// CHECK-LABEL: @stopsAtOneSharedLane
// CHECK: %[[X:.*]] = vector.load
// CHECK-NEXT: return %[[X]]
func.func @stopsAtOneSharedLane(%a: !array, %i: index, %v: !lanes, %w: !lanes) -> !lanes {
  vector.store %v, %a[%i] : !array, !lanes
  affine.vector_store %w, %a[%i + 3] : !array, !lanes
  %x = vector.load %a[%i] : !array, !lanes
  return %x : !lanes
}

// CHECK-LABEL: @stopsAtAStoreThatMayAlias
// CHECK: %[[X:.*]] = vector.load
// CHECK-NEXT: return %[[X]]
func.func @stopsAtAStoreThatMayAlias(%a: !array, %b: !array, %i: index, %v: !lanes, %w: !lanes) -> !lanes {
  vector.store %v, %a[%i] : !array, !lanes
  vector.store %w, %b[%i] : !array, !lanes
  %x = vector.load %a[%i] : !array, !lanes
  return %x : !lanes
}

// CHECK-LABEL: @passesARestrictStore
// CHECK: return %arg3
func.func @passesARestrictStore(%a: !array {weft.origin = 0}, %b: !array {weft.origin = 1, weft.exclusive},
                                %i: index, %v: !lanes, %w: !lanes) -> !lanes {
  vector.store %v, %a[%i] : !array, !lanes
  vector.store %w, %b[%i] : !array, !lanes
  %x = vector.load %a[%i] : !array, !lanes
  return %x : !lanes
}

// CHECK-LABEL: @readsWhatAMaskedStoreSkips
// CHECK: %[[X:.*]] = vector.load
// CHECK-NEXT: return %[[X]]
func.func @readsWhatAMaskedStoreSkips(%a: !array, %i: index, %m: !mask, %v: !lanes) -> !lanes {
  vector.maskedstore %a[%i], %m, %v : !array, !mask, !lanes
  %x = vector.load %a[%i] : !array, !lanes
  return %x : !lanes
}

// CHECK-LABEL: @dropsAnOverwrittenStore
// CHECK-NEXT: vector.store %arg3
// CHECK-NEXT: return
func.func @dropsAnOverwrittenStore(%a: !array, %i: index, %v: !lanes, %w: !lanes) {
  vector.store %v, %a[%i] : !array, !lanes
  vector.store %w, %a[%i] : !array, !lanes
  return
}

// CHECK-LABEL: @inactive_lanes_keep_their_own_value
// CHECK: %[[LOADED:.*]] = vector.maskedload
// CHECK: return %[[LOADED]]
func.func @inactive_lanes_keep_their_own_value(%a: memref<?xf32>, %i: index,
    %m: vector<4xi1>, %v: vector<4xf32>, %pad: vector<4xf32>) -> vector<4xf32> {
  vector.store %v, %a[%i] : memref<?xf32>, vector<4xf32>
  %x = vector.maskedload %a[%i], %m, %pad
      : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %x : vector<4xf32>
}
