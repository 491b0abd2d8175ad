// Multiplies unsigned 8-bit activations by signed 8-bit weights.
#include <stdint.h>

void gemm_int8(int32_t *c, const uint8_t *a, const int8_t *b, int m, int n,
               int k) {
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      int32_t acc = 0;
      for (int p = 0; p < k; p++)
        acc += a[i * k + p] * b[p * n + j];
      c[i * n + j] = acc;
    }
}

#ifdef SETUP
SETUP(gemm_int8, 16, 192, 1000) {
  uint8_t *a = RANDOM(n * n, uint8_t, 0, 255);
  int8_t *b = RANDOM(n * n, int8_t, -127, 127);
  int32_t *c = ZEROS(n * n, int32_t);
  REPEAT gemm_int8(c, a, b, n, n, n);
}
#endif
