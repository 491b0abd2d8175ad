// The same input gives the same bytes, in any run and any folder.
// RUN: rm -rf %t && mkdir -p %t/one %t/another/deeper
// RUN: cp %s %t/one/input.c && cp %s %t/another/deeper/input.c
// DEFINE: %{folder} =
// DEFINE: %{compile} = cd %{folder} && weft -O2 -g -fweft-counters \
// DEFINE:   --dispatch=x86-64-v3,x86-64-v4 -ffile-prefix-map=%{folder}=/source \
// DEFINE:   -Rpass=weft -Xclang -verify -c %{folder}/input.c
// REDEFINE: %{folder} = %t/one
// RUN: %{compile} && mv input.o %t/first.o
// RUN: %{compile} && cmp input.o %t/first.o
// REDEFINE: %{folder} = %t/another/deeper
// RUN: %{compile} && cmp input.o %t/first.o

void smooth(float *out, const float *in, const float *taps, int n) {
  for (int i = 0; i < n; i++) // expected-remark {{vectorized}}
    out[i] = taps[0] * in[i > 0 ? i - 1 : 0] + taps[1] * in[i];
}

int keepLarge(int *out, const int *in, int *most, int n) {
  int count = 0, best = 0;
  for (int i = 0; i < n; i++) { // expected-remark {{vectorized}}
    best = in[i] > best ? in[i] : best;
    if (in[i] > 9)
      out[count++] = in[i];
  }
  *most = best;
  return count;
}
