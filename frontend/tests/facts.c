// Overflow, type-based aliasing and alignment, and the flags that withdraw them.
// RUN: weft -O2 --emit=mlir %s | FileCheck %s
// RUN: weft -O2 --emit=mlir -fno-strict-overflow -fno-strict-aliasing %s \
// RUN:   | FileCheck %s --check-prefix=LAX --implicit-check-not=nsw \
// RUN:       --implicit-check-not=type_class
// LAX: weft.loop

// CHECK-LABEL: @weft.overflow.
// CHECK: arith.muli {{.*}} overflow<nsw> : i32
// CHECK: arith.subi %{{[^ ]*}}, %{{[^ ]*}} : i32
// CHECK: arith.addi %{{[^ ]*}}, %{{[^ ]*}} : i16
int overflow(int s, unsigned u, short narrow) {
  while (u) {
    s *= s;
    u -= 1;
    narrow++;
  }
  return s + narrow;
}

enum Kind { First, Second };
union Either {
  int i;
  float halves[2];
};
typedef int __attribute__((may_alias)) AnyInt;
struct __attribute__((packed)) Packed {
  char tag;
  int value;
};

// CHECK-LABEL: @weft.classes.
// CHECK: weft.store {{.*}} {type_class = "int"} : i32
// CHECK: weft.store {{.*}} {type_class = "int"} : i32
// CHECK: weft.store {{.*}} {type_class = "pointer"} : i64
// CHECK: weft.store %{{[^ ]*}}, %{{[^ ]*}} : i8
// CHECK: weft.store %{{[^ ]*}}, %{{[^ ]*}} : f32
// CHECK: weft.store %c77{{[^ ]*}}, %{{[^ ]*}} : i32
// CHECK: weft.store {{.*}} {type_class = "int", unaligned} : i32
void classes(unsigned *u, enum Kind *k, float **p, char *c, union Either *e,
             AnyInt *any, struct Packed *packed, int n) {
  for (int i = 0; i < n; i++) {
    u[i] = 0;
    k[i] = First;
    p[i] = 0;
    c[i] = 0;
    e[i].halves[1] = 0;
    any[i] = 77;
    packed[i].value = 0;
  }
}

// A length that never changes is computed, not passed as an opaque size.
// CHECK-LABEL: @weft.rows.
// CHECK-SAME: (%arg0: i32, %arg1: i64 {{[^,]*}}) -> i32
void rows(int n, float m[n][n]) {
  for (int i = 0; i < n; i++)
    m[i][i] = 0;
}
