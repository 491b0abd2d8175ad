// Loops as programmers write them become affine loops over affine accesses.
//
// DEFINE: %{check} = FileCheck %s --implicit-check-not=weft.loop --implicit-check-not=weft.store --implicit-check-not=memref.store
// RUN: weft --emit=affine -march=x86-64 %s | %{check} --check-prefixes=CHECK,NAMES
// RUN: weft --emit=mlir %s | weft-opt --split-input-file --weft-raise --weft-raise-to-affine --weft-simplify --mlir-print-local-scope | %{check}

// CHECK-LABEL: @weft.bumps.
// CHECK: affine.for %[[I:.*]] = 0 to
// CHECK: affine.load %{{.*}}[%[[I]] * 2 + 1]
// CHECK: affine.store %{{.*}}, %{{.*}}[%[[I]]]
void bumps(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++, in += 2)
    *out++ = in[1];
}

// CHECK-LABEL: @weft.countsDown.
// CHECK: affine.for %[[I:.*]] = 0 to
// CHECK: affine.store %{{.*}}, %{{.*}}[-%[[I]] + symbol(%{{.*}}) - 1]
void countsDown(float *a, int n) {
  for (int i = n - 1; i >= 0; i--)
    a[i] = 1;
}

// CHECK-LABEL: @weft.doLoop.
// CHECK: arith.maxsi %{{.*}}, %c0_i64
// CHECK: affine.for %[[I:.*]] = 0 to {{.*}}(s0 + 1)
// CHECK: affine.store %{{.*}}, %{{.*}}[%[[I]] + symbol(%{{.*}})]
void doLoop(float *a, int n) {
  int i = 0;
  do
    a[i] = 1;
  while (++i < n);
}

// CHECK-LABEL: @weft.whileLoop.
// CHECK: arith.divsi %{{.*}}, %c4_i64
// CHECK: affine.for %[[I:.*]] = 0 to
// CHECK: affine.store %{{.*}}, %{{.*}}[%[[I]]]
void whileLoop(float *p, float *end) {
  while (p < end)
    *p++ = 1;
}

// CHECK-LABEL: @weft.unsignedIndex.
// CHECK: weft.guard %{{.*}} "indices do not wrap around"
// CHECK: affine.for %[[I:.*]] = 0 to
// CHECK: affine.store %{{.*}}, %{{.*}}[%[[I]] + symbol(%{{.*}})]
void unsignedIndex(float *a, unsigned start, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    a[start + i] = 1;
}

// CHECK-LABEL: @weft.flat.
// CHECK: weft.view %{{.*}}[%{{.*}}] {{.*}} memref<?x?xf32, strided<[?, 1]>>
// CHECK: affine.for %[[I:.*]] = 0 to
// CHECK: affine.for %[[J:.*]] = 0 to
// CHECK: affine.store %{{.*}}, %{{.*}}[%[[I]], %[[J]]]
void flat(float *a, int rows, int columns, int ld) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      a[i * ld + j] = 1;
}

struct Buffer {
  int *data;
  int size;
};

// CHECK-LABEL: @weft.structBound.
// NAMES: weft.guard {{.*}} "'buffer->data' and 'buffer' do not overlap"
// CHECK: affine.for %[[I:.*]] = 0 to
// CHECK-NOT: load
// CHECK: affine.store %{{.*}}, %{{.*}}[%[[I]]]
void structBound(struct Buffer *buffer) {
  for (int i = 0; i < buffer->size; i++)
    buffer->data[i] = 1;
}
