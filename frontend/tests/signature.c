// A kernel is given, and returns, only what is live.
// RUN: weft -O2 --emit=mlir %s | FileCheck %s

void use(int);

// CHECK-LABEL: @weft.reused.
// CHECK-SAME: (%arg0: i32, %arg1: i64 {{.*}}) -> i32
// CHECK-LABEL: @weft.reused.
// CHECK-SAME: (%arg0: i32, %arg1: i64 {{.*}}) -> (i32, i32)
void reused(int *a, int n) {
  int i, t;
  for (i = 0; i < n; i++) {
    t = a[i];
    a[i] = t * t;
  }
  for (i = 0; i < n; i++)
    a[i] = 0;
  use(i);
}

// A value that the loop may leave alone has to go in as well.
// CHECK-LABEL: @weft.maybe.
// CHECK-SAME: (%arg0: i32, %arg1: i64 {{.*}}, %arg2: f32) -> (i32, f32)
float maybe(const float *a, int n, float last) {
  for (int i = 0; i < n; i++)
    last = a[i];
  return last;
}

// CHECK-LABEL: @weft.constants.
// CHECK-SAME: (%arg0: i64 {weft.origin = 0 : i64}) -> i32
// CHECK-DAG: arith.constant 25 : i32
// CHECK-DAG: arith.constant 2.500000e+00 : f32
static const float scale = 2.5f;
void constants(float *a) {
  int rows = 25, n = rows * 4;
  for (int i = 0; i < n; i++)
    a[i] *= scale;
}

// CHECK-LABEL: @weft.exits.
// CHECK-SAME: -> (i32, i64)
// CHECK: %[[RETURNS:.*]] = arith.constant 2 : i32
// CHECK: arith.select %{{.*}}, %[[RETURNS]]
// CHECK: %[[JUMPS:.*]] = arith.constant 3 : i32
// CHECK: arith.select %{{.*}}, %[[JUMPS]]
long exits(const int *a, long n) {
  for (long i = 0; i < n; i++) {
    if (a[i] == 0)
      return i;
    if (a[i] < 0)
      goto bad;
  }
  return n;
bad:
  return -1;
}

// `typeof` and `_Generic` do not take an address.
// CHECK-LABEL: @weft.unevaluated.
// CHECK-SAME: (%arg0: i32, %arg1: i64 {weft.origin = 0 : i64}) -> i32
void unevaluated(int *a, int n) {
  for (__typeof__(n) i = 0; i < _Generic(n, int: n, default: n); i++)
    a[i] = 0;
}

// CHECK: @weft.sameLine.[[#@LINE+3]](
// CHECK: @weft.sameLine.[[#@LINE+2]].1(
#define TWICE(statement) statement statement
void sameLine(int *a, int n) { TWICE(while (n-- > 0) *a++ = 0;) }
