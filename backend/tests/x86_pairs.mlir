// Products go in pairs, and lanes stay in their blocks while nothing can tell.
// RUN: weft-lower %s --cpu=x86-64-v3 | clang --no-default-config -w -O3 -S -x ir - -o - \
// RUN:   | FileCheck %s --implicit-check-not=vpmullw --implicit-check-not=vperm \
// RUN:       --implicit-check-not=vextract

// CHECK-LABEL: weigh:
// CHECK-COUNT-2: vpmaddubsw
// CHECK: vpackuswb
func.func @weigh(%from: i64, %other: i64, %to: i64) {
  %size = arith.constant 1 : i64
  %three = arith.constant dense<3> : vector<32xi16>
  %five = arith.constant dense<5> : vector<32xi16>
  %a = weft.load_group %from, %size : (i64, i64) -> vector<32xi8>
  %b = weft.load_group %other, %size : (i64, i64) -> vector<32xi8>
  %x = arith.extui %a : vector<32xi8> to vector<32xi16>
  %y = arith.extui %b : vector<32xi8> to vector<32xi16>
  %p = arith.muli %x, %three : vector<32xi16>
  %q = arith.muli %y, %five : vector<32xi16>
  %sum = arith.addi %p, %q : vector<32xi16>
  %mean = arith.shrui %sum, %three : vector<32xi16>
  %result = arith.trunci %mean : vector<32xi16> to vector<32xi8>
  %c0 = arith.constant 0 : index
  %view = weft.view %to : memref<?xi8>
  vector.store %result, %view[%c0] : memref<?xi8>, vector<32xi8>
  return
}
