// Averages the cross-entropy of predicted probabilities against binary labels.
#include <math.h>
#include <stddef.h>

float log_loss(const float *predicted, const unsigned char *label, size_t n) {
  double total = 0;
  for (size_t i = 0; i < n; i++)
    total -= logf(label[i] ? predicted[i] : 1 - predicted[i]);
  return total / n;
}

#ifdef SETUP
SETUP(log_loss, 32, 10000, 20000000) {
  float *predicted = RANDOM(n, float, 0.01, 0.99), *loss = ZEROS(1, float);
  uint8_t *label = RANDOM(n, uint8_t, 0, 1);
  REPEAT loss[0] = log_loss(predicted, label, n);
}
#endif
