// Quantizes activations to bytes in blocks of 32, each with its own scale.
#include <math.h>
#include <stdint.h>

#define BLOCK 32
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct {
  float scale;
  int8_t q[BLOCK];
} block8;

void quantize_blocks(const float *x, block8 *out, int count) {
  const int blocks = count / BLOCK;
  for (int b = 0; b < blocks; b++) {
    float largest = 0.0f;
    for (int j = 0; j < BLOCK; j++)
      largest = MAX(largest, fabsf(x[b * BLOCK + j]));
    const float inverse = largest != 0.0f ? 127.0f / largest : 0.0f;
    out[b].scale = largest / 127.0f;
    for (int j = 0; j < BLOCK; j++)
      out[b].q[j] = (int8_t)roundf(x[b * BLOCK + j] * inverse);
  }
}

#ifdef SETUP
SETUP(quantize_blocks, 64, 4096, 16000000) {
  float *x = RANDOM(n, float, -4, 4);
  block8 *out = (block8 *)ZEROS(n / BLOCK * sizeof(block8), uint8_t);
  REPEAT quantize_blocks(x, out, n);
}
#endif
