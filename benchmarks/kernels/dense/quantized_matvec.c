// Multiplies a matrix by a vector, both in blocks of bytes with one scale each.
#include <stdint.h>

#define BLOCK_SIZE 32

typedef struct {
  float scale;
  int8_t q[BLOCK_SIZE];
} block;

static float row_dot(const block *w, const block *x, int blocks) {
  float sum = 0.0f;
  for (int b = 0; b < blocks; b++) {
    int partial = 0;
    for (int j = 0; j < BLOCK_SIZE; j++)
      partial += w[b].q[j] * x[b].q[j];
    sum += partial * (w[b].scale * x[b].scale);
  }
  return sum;
}

void quantized_matvec(float *y, const block *w, const block *x, int rows,
                      int cols) {
  const int blocks = cols / BLOCK_SIZE;
  for (int r = 0; r < rows; r++)
    y[r] = row_dot(w + r * blocks, x, blocks);
}

#ifdef SETUP
static block *random_blocks(int count) {
  block *blocks = (block *)RANDOM(count * sizeof(block), int8_t, -127, 127);
  for (int b = 0; b < count; b++)
    blocks[b].scale = (200 + blocks[b].q[0]) * 1e-4f;
  return blocks;
}

SETUP(quantized_matvec, 64, 384, 9216) {
  block *w = random_blocks(n * n / BLOCK_SIZE),
        *x = random_blocks(n / BLOCK_SIZE);
  float *y = ZEROS(n, float);
  REPEAT quantized_matvec(y, w, x, n, n);
}
#endif
