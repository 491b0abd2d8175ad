// Each operation carries its own permissions, and fuses as Clang's does.
// RUN: weft -O2 --target=x86_64-linux-gnu -mfma --emit=mlir %s | FileCheck %s
// RUN: weft -O2 --target=x86_64-linux-gnu --emit=mlir %s \
// RUN:   | FileCheck %s --check-prefix=BASE --implicit-check-not=math.fma
// RUN: weft -O2 -ffast-math --emit=mlir %s | FileCheck %s --check-prefix=FAST

// CHECK-LABEL: @weft.leftProduct.
// CHECK: %[[RIGHT:.*]] = arith.mulf
// CHECK: %[[NEGATED:.*]] = arith.negf %[[RIGHT]]
// CHECK: math.fma %{{.*}}, %{{.*}}, %[[NEGATED]]
// BASE: arith.subf
// FAST: arith.subf {{.*}} fastmath<fast>
void leftProduct(float *a, float x, float y, int n) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] * x - y * y;
}

// CHECK-LABEL: @weft.rightProduct.
// CHECK: %[[NEGATED:.*]] = arith.negf
// CHECK: math.fma %[[NEGATED]],
void rightProduct(float *a, float x, int n) {
  for (int i = 0; i < n; i++)
    a[i] -= x * x;
}

static float square(float x) { return x * x; }

// A product that is stored, returned or constant is rounded first.
// CHECK-LABEL: @weft.rounded.
// CHECK-NOT: math.fma
void rounded(float *a, float x, int n) {
  for (int i = 0; i < n; i++) {
    a[i] += square(x);
    a[i] += (x = x * x);
    a[i] += 0.1f * 0.7f;
  }
}

// CHECK-LABEL: @weft.pragmas.
// CHECK-NOT: math.fma
// CHECK: arith.addf {{.*}} fastmath<reassoc>
void pragmas(float *a, float x, int n) {
#pragma clang fp contract(off) reassociate(on)
  for (int i = 0; i < n; i++)
    a[i] += x * x;
}

// CHECK-LABEL: @weft.root.
// CHECK: math.sqrt
// CHECK: arith.cmpf olt
// CHECK: weft.domain_error
// FAST-LABEL: @weft.root.
// FAST-NOT: weft.domain_error
void root(float *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = __builtin_sqrtf(a[i]);
}

// CHECK-NOT: @weft.approximate.
// FAST-LABEL: @weft.approximate.
// FAST: math.erf {{.*}} : f32
// FAST: math.powf {{.*}} : f64
// FAST: math.roundeven
void approximate(long *a, float x, int n) {
  for (int i = 0; i < n; i++)
    a[i] = __builtin_lrint(__builtin_pow(__builtin_erff(x), i));
}
