// Transforms 8 x 8 blocks of residuals with a fixed-point cosine matrix.
#include <stdint.h>

#define ROUND_SHIFT(v, bits) (((v) + (1 << ((bits) - 1))) >> (bits))

void block_dct(int16_t *coeffs, const int16_t *residuals,
               const int16_t basis[8][8], int blocks) {
  while (blocks-- > 0) {
    int16_t rows[8][8];
    for (int y = 0; y < 8; y++)
      for (int u = 0; u < 8; u++) {
        int32_t acc = 0;
        for (int x = 0; x < 8; x++)
          acc += basis[u][x] * residuals[8 * y + x];
        rows[y][u] = ROUND_SHIFT(acc, 9);
      }
    for (int v = 0; v < 8; v++)
      for (int u = 0; u < 8; u++) {
        int32_t acc = 0;
        for (int y = 0; y < 8; y++)
          acc += basis[v][y] * rows[y][u];
        coeffs[8 * v + u] = ROUND_SHIFT(acc, 15);
      }
    residuals += 64;
    coeffs += 64;
  }
}

#ifdef SETUP
SETUP(block_dct, 3, 120, 300000) {
  int16_t basis[8][8];
  for (int u = 0; u < 8; u++)
    for (int x = 0; x < 8; x++)
      basis[u][x] = u ? lround(2048 * cos((2 * x + 1) * u * M_PI / 16)) : 1448;
  int16_t *residuals = RANDOM(64 * n, int16_t, -255, 255);
  int16_t *coeffs = ZEROS(64 * n, int16_t);
  REPEAT block_dct(coeffs, residuals, basis, n);
}
#endif
