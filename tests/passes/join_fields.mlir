// RUN: weft-opt --weft-join-fields --weft-simplify %s | FileCheck %s

// CHECK-LABEL: @conditional
// CHECK: weft.readable_bytes
// CHECK: weft.guard {{.*}} can be read
// CHECK: scf.for
// CHECK-COUNT-2: weft.load %{{.*}} : i32
// CHECK-NOT: load_if
func.func @conditional(%records: i64, %n: i64) -> i32 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %four = arith.constant 4 : i64
  %size = arith.constant 8 : i64
  %none = arith.constant 0 : i16
  %start = arith.constant 0 : i32
  %total = scf.for %i = %zero to %n step %one iter_args(%sum = %start) -> i32 : i64 {
    %offset = arith.muli %i, %size : i64
    %record = weft.advance %records, %offset
    %kind = weft.load %record : i16
    %counts = arith.cmpi ne, %kind, %none : i16
    %field = weft.advance %record, %four
    %price = weft.load_if %counts, %field : (i1, i64) -> i32
    %more = arith.addi %sum, %price : i32
    %next = arith.select %counts, %more, %sum : i32
    scf.yield %next : i32
  }
  return %total : i32
}
