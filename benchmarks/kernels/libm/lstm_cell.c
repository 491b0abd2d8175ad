// Updates the state of an LSTM from its four gates, stored one after another.
#include <math.h>

static float sigmoid(float x) { return 1 / (1 + expf(-x)); }

void lstm_cell(float *hidden, float *cell, const float *gates, int n) {
  for (int i = 0; i < n; i++) {
    float input = sigmoid(gates[i]), forget = sigmoid(gates[n + i]);
    cell[i] = forget * cell[i] + input * tanhf(gates[2 * n + i]);
    hidden[i] = sigmoid(gates[3 * n + i]) * tanhf(cell[i]);
  }
}

#ifdef SETUP
SETUP(lstm_cell, 24, 2048, 4000000) {
  float *gates = RANDOM(4 * n, float, -3, 3), *cell = RANDOM(n, float, -1, 1);
  float *hidden = ZEROS(n, float);
  REPEAT lstm_cell(hidden, cell, gates, n);
}
#endif
