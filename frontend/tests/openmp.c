// Regions lie inside OpenMP's loops, and never copy back what threads share.
// RUN: weft -O2 -fopenmp --emit=mlir %s | FileCheck %s
// RUN: weft -O2 -fopenmp -fweft-force -fweft-verify -Rpass-missed=weft -c %s \
// RUN:   -o %t.o 2>&1 | FileCheck %s --check-prefix=REMARK

// CHECK: @weft.rows.[[#@LINE+7]](%arg0: i32, %arg1: i64 {{[^,]*}}, %arg2: i32, %arg3: f32) -> (i32, f32)
// REMARK: :[[#@LINE+5]]:{{.*}} its OpenMP directive divides the iterations
float rows(const float *m, int n) {
  int r, c;
  float sum = 0;
#pragma omp parallel for private(c) reduction(+ : sum)
  for (r = 0; r < n; r++)
    for (c = 0; c < n; c++)
      sum += m[r * n + c];
  return sum;
}

// CHECK: @weft.collapsed.[[#@LINE+5]](
void collapsed(int n, float m[n][n][n]) {
#pragma omp parallel for collapse(2)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        m[i][j][k] *= 2;
}

// CHECK-LABEL: @weft.shared.
// CHECK-SAME: weft.object = 4 : i64, weft.origin = 1 : i64}) -> i32
int shared(const int *m, int n) {
  int found = 0;
#pragma omp parallel for
  for (int r = 0; r < n; r++)
    for (int c = 0; c < n; c++)
      if (m[r * n + c] == 7)
        found = 1;
  return found;
}

// CHECK-LABEL: @weft.nestedSimd.
// CHECK: } {weft.independent}
void nestedSimd(float *m, int n) {
#pragma omp parallel for
  for (int r = 0; r < n; r++)
#pragma omp simd
    for (int c = 0; c < n; c++)
      m[r * n + c] = 0;
}

// CHECK-NOT: func.func
void left(int *a, int n) {
  int next = 0;
  // REMARK: :[[#@LINE+2]]:{{.*}} this 'linear' clause
#pragma omp simd linear(next)
  for (int i = 0; i < n; i++)
    a[next++] = 0;
  // REMARK: :[[#@LINE+2]]:{{.*}} put braces around it
#pragma omp single
  for (int i = 0; i < n; i++)
    a[i] = 0;
  // REMARK: :[[#@LINE+2]]:{{.*}} Clang rewrites the code
#pragma omp unroll partial(2)
  for (int i = 0; i < n; i++)
    a[i] = 0;
}
