int add(int *out, const int *in, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    out[i] += in[i];
    sum += out[i];
  }
  return sum;
}
