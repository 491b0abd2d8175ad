// Applies a separable 16 x 16 integer inverse transform to blocks of
// coefficients, and adds the residuals to a strip of predicted pixels.
#include <stdint.h>

#define N 16
#define CLIP3(lo, hi, v) ((v) < (lo) ? (lo) : (v) > (hi) ? (hi) : (v))

void inverse_transform_add(uint8_t *dst, const uint8_t *pred, int stride,
                           const int16_t *coeffs, const int16_t basis[N][N],
                           int blocks) {
  int16_t tmp[N][N];
  for (; blocks > 0; blocks--, coeffs += N * N, dst += N, pred += N) {
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) {
        int sum = 64;
        for (int k = 0; k < N; k++)
          sum += basis[k][y] * coeffs[k * N + x];
        tmp[y][x] = CLIP3(-32768, 32767, sum >> 7);
      }
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) {
        int sum = 2048;
        for (int k = 0; k < N; k++)
          sum += tmp[y][k] * basis[k][x];
        int v = pred[y * stride + x] + (sum >> 12);
        dst[y * stride + x] = CLIP3(0, 255, v);
      }
  }
}

#ifdef SETUP
SETUP(inverse_transform_add, 1, 24, 20000) {
  int16_t (*basis)[N] = (int16_t (*)[N])ZEROS(N * N, int16_t);
  for (int k = 0; k < N; k++)
    for (int x = 0; x < N; x++)
      basis[k][x] =
          k ? lround(90.5 * cos((2 * x + 1) * k * 3.14159265 / 32)) : 64;
  int16_t *coeffs = RANDOM(n * N * N, int16_t, -400, 400);
  uint8_t *pred = RANDOM(n * N * N, uint8_t, 0, 255);
  uint8_t *dst = ZEROS(n * N * N, uint8_t);
  REPEAT inverse_transform_add(dst, pred, n * N, coeffs, basis, n);
}
#endif
