// After Clang's pipeline, operations are still the instructions that were meant.
// DEFINE: %{compile} = clang --no-default-config -w -O3 -S -x ir - -o -
// RUN: weft-lower %s --cpu=znver5 | %{compile} | FileCheck %s --check-prefixes=CHECK,ZEN
// RUN: weft-lower %s --cpu=x86-64-v3 | %{compile} | FileCheck %s --check-prefixes=CHECK,AVX2
// RUN: weft-lower %s --triple=aarch64-linux-gnu --features=+neon,+dotprod \
// RUN:   | %{compile} --target=aarch64-linux-gnu | FileCheck %s --check-prefixes=CHECK,NEON

// CHECK-LABEL: tail:
// ZEN: bzhi
// ZEN-COUNT-2: vmovups {{.*}} {z}
// AVX2-NOT: vpack
// AVX2-COUNT-4: vmaskmovps
// NEON: tbl
func.func @tail(%from: i64, %to: i64, %count: i64) {
  %size = arith.constant 4 : i64
  %mask = weft.lane_mask %count : (i64) -> vector<32xi1>
  %v = weft.load_group %from, %size, %mask : (i64, i64, vector<32xi1>) -> vector<32xf32>
  %c0 = arith.constant 0 : index
  %view = weft.view %to : memref<?xf32>
  vector.store %v, %view[%c0] : memref<?xf32>, vector<32xf32>
  return
}

// CHECK-LABEL: gather:
// CHECK-NOT: vgather
// CHECK-NOT: vpextr
// CHECK: ret
func.func @gather(%table: i64, %indices: i64, %to: i64) {
  %size = arith.constant 4 : i64
  %i = weft.load_group %indices, %size : (i64, i64) -> vector<16xi32>
  %v = weft.gather %table, %i {scale = 4} : (i64, vector<16xi32>) -> vector<16xf32>
  %c0 = arith.constant 0 : index
  %view = weft.view %to : memref<?xf32>
  vector.store %v, %view[%c0] : memref<?xf32>, vector<16xf32>
  return
}

// CHECK-LABEL: compress:
// ZEN: vpcompressb %zmm{{[0-9]+}}, %zmm
// AVX2: vpshufb
// AVX2-NOT: {{^\s+j}}
// NEON: tbl
// NEON-NOT: {{tbn?z|cbn?z|b\.[a-z]+ }}
// CHECK: ret
func.func @compress(%from: i64, %to: i64) {
  %size = arith.constant 1 : i64
  %v = weft.load_group %from, %size : (i64, i64) -> vector<64xi8>
  %space = arith.constant dense<32> : vector<64xi8>
  %keep = arith.cmpi sgt, %v, %space : vector<64xi8>
  weft.compress_store %v, %to, %keep : (vector<64xi8>, i64, vector<64xi1>) -> ()
  return
}

// CHECK-LABEL: dot:
// ZEN: vpermi2b
// ZEN: vpdpbusd
// AVX2: vpmaddwd
// NEON: ld2
// NEON: sdot
func.func @dot(%from: i64) -> i32 {
  %stride = arith.constant 2 : i64
  %a, %b = weft.load_group %from, %stride : (i64, i64) -> (vector<64xi8>, vector<64xi8>)
  %zero = arith.constant dense<0> : vector<16xi32>
  %sum = weft.dot %zero, %a, %b {lhs_signed, rhs_signed}
      : (vector<16xi32>, vector<64xi8>, vector<64xi8>) -> vector<16xi32>
  %total = vector.reduction <add>, %sum : vector<16xi32> into i32
  return %total : i32
}

// CHECK-LABEL: unfused:
// CHECK-NOT: {{fmadd|fmla}}
// CHECK: ret
func.func @unfused(%a: vector<4xf32>, %b: vector<4xf32>) -> vector<4xf32> {
  %product = arith.mulf %a, %b : vector<4xf32>
  %sum = arith.addf %product, %b : vector<4xf32>
  return %sum : vector<4xf32>
}
