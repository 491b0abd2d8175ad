// Multiplies matrices of signs, packed 64 to a word, by counting the bits that
// differ.
#include <stdint.h>

void binary_layer(int rows, int cols, int words, const uint64_t *inputs,
                  const uint64_t *weights, int32_t *out) {
  for (int r = 0; r < rows; r++) {
    const uint64_t *x = &inputs[r * words];
    for (int c = 0; c < cols; c++) {
      const uint64_t *w = &weights[c * words];
      int differing = 0;
      for (int k = 0; k < words; k++)
        differing += __builtin_popcountll(x[k] ^ w[k]);
      out[r * cols + c] = 64 * words - 2 * differing;
    }
  }
}

#ifdef SETUP
SETUP(binary_layer, 8, 48, 360) {
  uint64_t *inputs = (uint64_t *)RANDOM(8 * n * n, uint8_t, 0, 255);
  uint64_t *weights = (uint64_t *)RANDOM(8 * n * n, uint8_t, 0, 255);
  int32_t *out = ZEROS(n * n, int32_t);
  REPEAT binary_layer(n, n, n, inputs, weights, out);
}
#endif
