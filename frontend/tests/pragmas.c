// Pragmas become attributes of their loops, with OpenMP or without.
// RUN: weft -O2 --emit=mlir %s | FileCheck %s
// RUN: weft -O2 --emit=mlir -fopenmp-simd %s | FileCheck %s

#define IVDEP _Pragma("GCC ivdep")

// CHECK-LABEL: @weft.ivdep.
// CHECK: } {weft.independent}
// CHECK-LABEL: @weft.ivdep.
// CHECK-NOT: weft.independent
void ivdep(int *a, const int *index, int n) {
  IVDEP
  for (int i = 0; i < n; i++)
    a[index[i]]++;
  for (int i = 0; i < n; i++)
    a[index[i]]++;
}

// CHECK-LABEL: @weft.simd.
// CHECK: } {weft.independent, weft.reorder, weft.width = 8 : i64}
float simd(const float *a, int n) {
  float sum = 0;
#pragma omp simd simdlen(8) /* for AVX2 */ \
    reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

// CHECK-LABEL: @weft.shortDistance.
// CHECK-NOT: weft.independent
void shortDistance(int *a, int n) {
#pragma omp simd safelen(4)
  for (int i = 4; i < n; i++)
    a[i] = a[i - 4];
}

// CHECK-LABEL: @weft.privateArray.
// CHECK-NOT: weft.independent
void privateArray(int *a, int n) {
  int scratch[2];
#pragma omp simd private(scratch)
  for (int i = 0; i < n; i++) {
    scratch[i & 1] = a[i];
    a[i] = scratch[i & 1];
  }
}

// CHECK-LABEL: @weft.globalSum.
// CHECK-NOT: weft.independent
int total;
void globalSum(const int *a, int n) {
#pragma GCC ivdep
  for (int i = 0; i < n; i++)
    total += a[i];
}

// CHECK-LABEL: @weft.clangLoop.
// CHECK: } {weft.width = 1 : i64}
// CHECK: } {weft.independent, weft.reorder, weft.width = 4 : i64}
void clangLoop(int *a, int n) {
#pragma clang loop vectorize(assume_safety) vectorize_width(4)
  for (int i = 0; i < n; i++)
#pragma clang loop vectorize(disable)
    for (int j = 0; j < n; j++)
      a[i * n + j] = 0;
}
