// Subtracts a linear prediction from each sample, as a lossless audio encoder
// does. The samples are preceded by `order` more.
#include <stdint.h>

typedef struct {
  unsigned order;
  int shift;
  int32_t coeff[32];
} predictor;

void lpc_residual(const int32_t *samples, unsigned count, const predictor *lpc,
                  int32_t *residual) {
  for (unsigned i = 0; i < count; i++) {
    const int32_t *history = samples + i;
    int64_t sum = 0;
    for (unsigned j = 0; j < lpc->order; j++)
      sum += (int64_t)lpc->coeff[j] * *--history;
    residual[i] = samples[i] - (int32_t)(sum >> lpc->shift);
  }
}

#ifdef SETUP
SETUP(lpc_residual, 64, 4096, 10000000) {
  predictor lpc = {8, 12, {7310, -5122, 3301, -2240, 1405, -903, 512, -190}};
  int32_t *samples = RANDOM(n + 8, int32_t, -8388608, 8388607);
  int32_t *residual = ZEROS(n, int32_t);
  REPEAT lpc_residual(samples + 8, n, &lpc, residual);
}
#endif
