// -fweft-counters tells what each run did.
//
// RUN: weft -O2 -fweft-verify -fweft-counters %s %S/Inputs/add.c -o %t
// RUN: env WEFT_CPU=x86-64 %t 2>&1 | FileCheck %s --implicit-check-not=weft:
// CHECK: weft: {{.*}}add.c:3: add: x86-64: calls: 3
// CHECK: weft: {{.*}}add.c:3: add: x86-64: declines by guard ({{.*}}out{{.*}}): 1
// CHECK: weft: {{.*}}add.c:3: add: runs too short for a call: 1
//
// RUN: weft -O2 -fweft-force -fweft-counters --dispatch=x86-64-v3 %s %S/Inputs/add.c -o %t
// RUN: env WEFT_CPU=x86-64 %t 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: weft: {{.*}}add.c:3: add: runs on a CPU without a variant: {{[45]}}

#include "Inputs/check.h"

int main(void) {
  check(add);
  check(add);
  static int sums[1000] = {1};
  return add(sums + 1, sums, 999) != 999 || add(sums, sums + 1, 1) != 2;
}
