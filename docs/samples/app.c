// A program that spends its time in one kernel.

float bright[4096], dim[4096];

void blend(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++)
    if (in[i] >= out[i])
      out[i] = in[i] * 0.5f + 1;
}

int main(void) {
  void (*volatile step)(float *, const float *, int) = blend;
  for (int round = 0; round < 100000; round++)
    step(bright, dim, 4096);
  return bright[0] != 1;
}
