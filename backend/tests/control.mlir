// Loops, guards and views become plain LLVM IR.
// RUN: weft-lower %s --cpu=x86-64-v4 | FileCheck %s
// RUN: weft-lower %s --cpu=x86-64-v4 --line-tables | FileCheck %s --check-prefix=LINES
// LINES: emissionKind: LineTablesOnly

// CHECK-LABEL: define { i32, float } @kernel(
// CHECK-NOT: inbounds
// CHECK: load <32 x float>, ptr %{{.*}}, align 1, !tbaa
// CHECK: br {{.*}} !llvm.loop [[FINISHED:![0-9]+]]
// CHECK: freeze i64
// CHECK: @__errno_location
// CHECK: call float @erff
// CHECK: decline:
// CHECK-NEXT: ret { i32, float } zeroinitializer
// CHECK: nounwind "min-legal-vector-width"="512"
// CHECK: [[FINISHED]] = distinct
func.func private @note(i32, i1)
func.func @kernel(%a: i64, %n: i64, %stride: i64, %x: f32) -> (i32, f32) {
  %one = arith.constant 1 : i32
  %ok = arith.cmpi sgt, %stride, %n : i64
  func.call @note(%one, %ok) : (i32, i1) -> ()
  weft.guard %ok "rows do not overlap"
  %rows = weft.view %a[%stride] {type_class = "float", unaligned}
      : memref<?x?xf32, strided<[?, 1]>>
  %end = arith.index_cast %n : i64 to index
  %xs = vector.broadcast %x : f32 to vector<32xf32>
  affine.for %i = 0 to %end step 32 {
    %v = affine.vector_load %rows[-1, %i - 1]
        : memref<?x?xf32, strided<[?, 1]>>, vector<32xf32>
    %w = arith.mulf %v, %xs : vector<32xf32>
    affine.vector_store %w, %rows[0, %i]
        : memref<?x?xf32, strided<[?, 1]>>, vector<32xf32>
  } {weft.finished}
  %local = weft.alloca 64 align 16
  %sum = weft.loop limit %n carry(%x : f32) -> f32 {
  ^bb0(%i: i64, %s: f32):
    %offset = arith.shli %i, %stride : i64
    %at = weft.advance %local, %offset
    %v = weft.load %at : f32
    %next = arith.addf %s, %v : f32
    %more = arith.cmpf olt, %next, %x : f32
    scf.if %more {
      weft.domain_error : () -> ()
    }
    weft.next %more, %next : f32
  }
  %result = math.erf %sum : f32
  return %one, %result : i32, f32
}
