// Which nests get another order, and which must keep theirs.
//
// RUN: weft -O2 -march=x86-64-v3 -ffp-contract=off -fweft-verify -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics -c %s -o %t 2>&1 | FileCheck %s

// CHECK: :[[@LINE+4]]:{{.*}} in packed strips of 16, interchanged
void outerProducts(int n, const float *a, const float *b, float *c) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        c[i * n + j] += a[k * n + i] * b[k * n + j];
}

// CHECK-NOT: interchanged
void feedback(int n, const float *a, float *c) {
  for (int k = 0; k < n; k++)
    for (int i = 1; i < n; i++)
      for (int j = 0; j < n; j++)
        c[i * n + j] += a[k * n + i] * c[(i - 1) * n + j];
}

// CHECK: :[[@LINE+3]]:{{.*}}6 iterations share each load
// CHECK: :[[@LINE+3]]:{{.*}} in packed strips of 16
void solveAll(int n, const float *l, float *b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < i; k++)
        b[i * n + j] -= l[i * n + k] * b[k * n + j];
}

// CHECK: :[[@LINE+2]]:{{.*}} distributed in strips of 16
void solve(int n, const float *l, float *x) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      x[i] -= l[i * n + j] * x[j];
}

// CHECK: :[[@LINE+2]]:{{.*}} in wavefronts
void relax(int n, float *a) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++)
      a[i * n + j] = (a[(i - 1) * n + j] + a[i * n + j - 1]) / 3;
}

// CHECK-NOT: in wavefronts
void turning(int n, int ld, float *a) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++)
      a[i * ld + j] = (a[(i - 1) * ld + n - j] + a[i * ld + j - 1]) / 3;
}

// CHECK: :[[@LINE+2]]:{{.*}} cut where it stores 'x[pivot]'
void subtract(int n, int *x, int pivot) {
  for (int i = 0; i < n; i++)
    x[i] -= x[pivot];
}

// CHECK: :[[@LINE+3]]:{{.*}}blocks of rows go through several steps
// CHECK: :[[@LINE+3]]:{{.*}}4 iterations share each load
void smooth(int steps, int n, float *a, float *b) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n; j++)
        b[i * n + j] = a[(i - 1) * n + j] + a[i * n + j] + a[(i + 1) * n + j];
    float *old = a;
    a = b;
    b = old;
  }
}
