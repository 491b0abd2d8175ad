// Turns each row of scores into probabilities.
#include <math.h>

void softmax(float *out, const float *in, int rows, int cols) {
  for (int r = 0; r < rows; r++, in += cols, out += cols) {
    float top = in[0], sum = 0;
    for (int i = 1; i < cols; i++)
      top = fmaxf(top, in[i]);
    for (int i = 0; i < cols; i++) {
      out[i] = expf(in[i] - top);
      sum += out[i];
    }
    for (int i = 0; i < cols; i++)
      out[i] /= sum;
  }
}

#ifdef SETUP
SETUP(softmax, 10, 200, 3500) {
  float *in = RANDOM(n * n, float, -5, 5), *out = ZEROS(n * n, float);
  REPEAT softmax(out, in, n, n);
}
#endif
