// A success gives the width and the guards.
//
// RUN: weft -O2 -march=x86-64-v3 -Rpass=weft -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: weft -O2 --target=aarch64-linux-gnu -march=armv8-a+sve -Rpass=weft -fweft-force=4 -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=SVE
// SVE: remark: vectorized loop (width vscale x 4,

void mayOverlap(float *out, const float *in, int n) {
  // CHECK: .c:[[#@LINE+1]]:3: remark: vectorized loop (width {{[0-9]+}}, {{.*}}; guards: 'in' and 'out' are a safe distance apart)
  for (int i = 0; i < n; i++)
    out[i] += in[i];
}

void restricted(float *restrict out, const float *in, int n) {
  // CHECK: .c:[[#@LINE+2]]:3: remark: vectorized loop (width 16, {{.*}}; no guards)
#pragma clang loop vectorize_width(16)
  for (int i = 0; i < n; i++)
    out[i] += in[i];
}
