// A local variable becomes a value unless a subscript of it varies.
//
// RUN: weft-opt --weft-promote-locals --weft-simplify %s | FileCheck %s --implicit-check-not=weft.alloca

// CHECK-LABEL: @assignedInABranch
// CHECK-NEXT: %[[RESULT:.*]] = arith.select %arg0, %arg2, %arg1
// CHECK: return %[[RESULT]]
func.func @assignedInABranch(%test: i1, %x: i32, %y: i32) -> i32 {
  %local = weft.alloca 4 align 4
  weft.store %x, %local : i32
  scf.if %test {
    weft.store %y, %local : i32
  }
  %result = weft.load %local : i32
  return %result : i32
}

// CHECK-LABEL: @subscripted
// CHECK: weft.alloca
func.func @subscripted(%offset: i64, %x: i32) -> i32 {
  %local = weft.alloca 16 align 4
  weft.store %x, %local : i32
  %element = weft.advance %local, %offset
  %result = weft.load %element : i32
  return %result : i32
}
