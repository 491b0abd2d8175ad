// Branches become selects and conditional accesses, unless they hold a loop.
//
// RUN: weft-opt --weft-flatten %s | FileCheck %s --implicit-check-not=scf.if

// CHECK-LABEL: @accesses
// CHECK: %[[X:.*]] = weft.load_if %arg0, %arg1
// CHECK: weft.store_if %arg0, %[[X]], %arg2
// CHECK: %[[RESULT:.*]] = arith.select %arg0, %[[X]], %arg3
// CHECK: return %[[RESULT]]
func.func @accesses(%test: i1, %p: i64, %q: i64, %otherwise: i32) -> i32 {
  %result = scf.if %test -> i32 {
    %x = weft.load %p : i32
    weft.store %x, %q : i32
    scf.yield %x : i32
  } else {
    scf.yield %otherwise : i32
  }
  return %result : i32
}

// CHECK-LABEL: @holdsALoop
// CHECK: scf.if
func.func @holdsALoop(%test: i1, %p: i64, %n: index, %x: i32) {
  scf.if %test {
    affine.for %i = 0 to %n {
      weft.store %x, %p : i32
    }
  }
  return
}
