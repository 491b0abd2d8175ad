// One body gives the same vector code under each kind of loop.
//
// RUN: split-file %s %t
// DEFINE: %{avx2} = weft-opt --weft-vectorize=cpu=x86-64-v3
// RUN: %{avx2} %t/affine.mlir -o %t/affine.out
// RUN: %{avx2} %t/for.mlir -o %t/for.out
// RUN: %{avx2} %t/parallel.mlir -o %t/parallel.out
// RUN: diff %t/affine.out %t/for.out
// RUN: diff %t/affine.out %t/parallel.out
// RUN: FileCheck %s --check-prefix=AVX2 < %t/affine.out
// AVX2: scf.for
// AVX2: %[[X:.*]] = vector.transfer_read {{.*}}, vector<[[#LANES:]]xf32>
// AVX2: %[[Y:.*]] = arith.mulf %[[X]], %{{.*}} : vector<[[#LANES]]xf32>
// AVX2: vector.transfer_write %[[Y]],
//
// DEFINE: %{sve} = weft-opt --weft-vectorize="triple=aarch64-linux-gnu features=+sve lanes=4"
// RUN: %{sve} %t/affine.mlir -o %t/affine.out
// RUN: %{sve} %t/for.mlir | diff - %t/affine.out
// RUN: %{sve} %t/parallel.mlir | diff - %t/affine.out
// RUN: FileCheck %s --check-prefix=SVE --implicit-check-not='vector<{{[0-9]}}' < %t/affine.out
// SVE: vector.vscale
// SVE: arith.mulf {{.*}} : vector<[4]xf32>
// SVE: weft.lane_mask {{.*}} -> vector<[4]xi1>
//
// RUN: not weft-opt --weft-vectorize=triple=mips-linux-gnu %t/for.mlir 2>&1 | FileCheck %s --check-prefix=MIPS
// MIPS: error: no backend for mips-linux-gnu

//--- affine.mlir
func.func @scale(%a: memref<?xf32>, %k: f32, %n: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xf32>
    %y = arith.mulf %x, %k : f32
    affine.store %y, %a[%i] : memref<?xf32>
  }
  return
}

//--- for.mlir
func.func @scale(%a: memref<?xf32>, %k: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xf32>
    %y = arith.mulf %x, %k : f32
    memref.store %y, %a[%i] : memref<?xf32>
  }
  return
}

//--- parallel.mlir
func.func @scale(%a: memref<?xf32>, %k: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %x = memref.load %a[%i] : memref<?xf32>
    %y = arith.mulf %x, %k : f32
    memref.store %y, %a[%i] : memref<?xf32>
  }
  return
}
