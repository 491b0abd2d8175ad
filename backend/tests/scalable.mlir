// A predicated loop spends at most one instruction on its mask or its length.
// DEFINE: %{compile} = clang --no-default-config -w -O3 -S -x ir - -o -
// RUN: weft-lower %s --triple=aarch64-linux-gnu --features=+sve \
// RUN:   | %{compile} --target=aarch64-linux-gnu | FileCheck %s --check-prefix=SVE
// RUN: weft-lower %s --triple=riscv64-linux-gnu --features=+m,+d,+v \
// RUN:   | %{compile} --target=riscv64-linux-gnu | FileCheck %s --check-prefix=RVV

// SVE: Inner Loop Header
// SVE-NOT: {{sub|bic}}
// SVE: whilelo
// SVE-NOT: {{whilelo|sub|bic}}
// SVE: ret

// RVV: vsetvli
// RVV: Inner Loop Header
// RVV-NEXT: vle32.v
// RVV-NOT: {{vset|mv|vid|v0.t|sub|blt}}
// RVV: vse32.v
// RVV-NOT: {{vset|mv|sub}}
// RVV: ret
func.func @square(%address: i64, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %zero = arith.constant dense<0.0> : vector<[4]xf32>
  %scale = vector.vscale
  %vscale = arith.index_cast %scale : index to i64
  %step = arith.muli %vscale, %c4 : i64
  %view = weft.view %address : memref<?xf32>
  scf.for %i = %c0 to %n step %step : i64 {
    %left = arith.subi %n, %i : i64
    %count = arith.minsi %left, %step : i64
    %mask = weft.lane_mask %count : (i64) -> vector<[4]xi1>
    %at = arith.index_cast %i : i64 to index
    %v = vector.maskedload %view[%at], %mask, %zero
        : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
    %square = arith.mulf %v, %v : vector<[4]xf32>
    vector.maskedstore %view[%at], %mask, %square
        : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32>
  } {weft.finished}
  return
}
