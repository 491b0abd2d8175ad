// Costs follow the width and the lowering, and are infinite without one.
// RUN: weft-lower %s --costs --cpu=x86-64-v4 | FileCheck %s --check-prefix=AVX512
// RUN: weft-lower %s --costs --cpu=x86-64 | FileCheck %s --check-prefix=SSE2
// RUN: weft-lower %s --costs --triple=aarch64-linux-gnu --features=+sve \
// RUN:   | FileCheck %s --check-prefix=SVE

// AVX512: arith.addf compute 0.67 memory 0.00
// AVX512: math.fma compute 0.67
// AVX512: weft.compress_store compute {{[0-9]\.}}
// SSE2: arith.addf compute 2.67 memory 0.00
// SSE2: math.fma compute {{[0-9]{3}\.}}
// SSE2: weft.compress_store compute {{[0-9]{2}\.}}
func.func @fixed(%v: vector<32xf32>, %mask: vector<32xi1>, %address: i64) {
  %sum = arith.addf %v, %v : vector<32xf32>
  %fused = math.fma %v, %v, %v : vector<32xf32>
  weft.compress_store %v, %address, %mask : (vector<32xf32>, i64, vector<32xi1>) -> ()
  return
}

// SVE: math.exp compute INF
// SVE: math.erf compute INF
// SVE: arith.addf compute INF
// SVE: math.sqrt compute 4.50
func.func @scalable(%v: vector<[4]xf32>, %short: vector<[1]xf32>) {
  %exp = math.exp %v : vector<[4]xf32>
  %erf = math.erf %v : vector<[4]xf32>
  %sum = arith.addf %short, %short : vector<[1]xf32>
  %root = math.sqrt %v : vector<[4]xf32>
  return
}
