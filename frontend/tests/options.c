// Options under which a loop stays as it is, each with its remark.
// DEFINE: %{weft} = weft -O2 -Rpass-missed=weft -S %s -o %t.s
// RUN: %{weft} -fsanitize=undefined 2>&1 | grep 'without -fsanitize'
// RUN: %{weft} -fprofile-generate 2>&1 | grep 'instrumentation must see'
// RUN: %{weft} --coverage 2>&1 | grep 'instrumentation must see'
// RUN: %{weft} -frounding-math 2>&1 | grep 'without -frounding-math'
// RUN: %{weft} -ftrapping-math 2>&1 | grep 'without -ftrapping-math'
// RUN: %{weft} -ftrapv 2>&1 | grep 'without -ftrapv'
// RUN: %{weft} -m32 2>&1 | grep '64-bit CPUs only'
// RUN: %{weft} -fno-builtin 2>&1 | grep 'without -fno-builtin'
// RUN: %{weft} -fno-inline 2>&1 | grep 'without -fno-inline'
// RUN: %{weft} -fPIC -fsemantic-interposition 2>&1 | grep 'linker may replace'
// RUN: %{weft} -fno-strict-float-cast-overflow 2>&1 | grep 'must saturate'

float fabsf(float);
float half(float x) { return x / 2; }

void convert(int *a, const float *f, int n) {
  for (int i = 0; i < n; i++)
    a[i] = half(fabsf(f[i]));
}
