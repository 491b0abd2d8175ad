// Each loop gets one verdict, in source order.
//
// RUN: weft -O2 -fweft-force -Rpass=weft -Rpass-missed=weft -c %s -o %t.o 2>&1 | FileCheck %s --check-prefixes=PASS,MISS --implicit-check-not=remark:
// RUN: weft -O2 -fweft-force -Rpass=weft -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=PASS --implicit-check-not=remark:
// RUN: weft -O2 -fweft-force -Rpass-missed=weft -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=MISS --implicit-check-not=remark:
// RUN: weft -O2 -fweft-force -Rpass=unroll-and-jam -c %s -o %t.o 2>&1 | count 0
//
// RUN: weft -O2 -fweft-force -fsave-optimization-record -foptimization-record-passes=weft -c %s -o %t.o
// RUN: FileCheck %s --check-prefix=RECORD < %t.opt.yaml
//
// RUN: weft -O2 --target=x86_64-freebsd -Rpass-missed=weft -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: loop not vectorized: weft has no backend for x86_64-unknown-freebsd

void visit(int);

static void fill(int *row, int n) {
  // PASS: remarks.c:[[#@LINE+1]]:3: remark: vectorized loop{{.*}} [-Rpass=weft]
  for (int j = 0; j < n; j++)
    row[j] = j;
}

void twice(int *a, int *b, int n) {
  fill(a, n);
  // MISS: remarks.c:[[#@LINE+1]]:3: remark: loop not vectorized: {{.*}}visit{{.*}} [-Rpass-missed=weft]
  for (int i = 0; i < n; i++) {
    visit(i);
    fill(b, n);
  }
}

// RECORD: --- !Passed
// RECORD-NEXT: Pass: weft
// RECORD: Line: 18,
// RECORD: Function: fill
// RECORD: String: {{.*}}vectorized loop
// RECORD: --- !Missed
// RECORD: Function: twice
// RECORD: String: {{.*}}loop not vectorized
// RECORD-NOT: ---
