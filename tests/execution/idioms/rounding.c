// Samples rounded to integers under the default flags.
#include "tests/execution/harness/support.h"

#include <math.h>

KERNEL void toPcm(int16_t *pcm, const float *x, int n) {
  for (int i = 0; i < n; i++) // vectorized
    pcm[i] = lrintf(fminf(fmaxf(x[i] * 500, -32768), 32767));
}

KERNEL void toBytes(uint8_t *out, const float *x, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    float v = x[i] < 0 ? 0 : x[i] > 64 ? 64 : x[i];
    out[i] = lroundf(v * 2);
  }
}

KERNEL void wrapAround(int16_t *out, const double *x, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = lrint(fmax(x[i] * 1e9, -5));
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    float *x = ARRAY(float, n);
    for (int i = 0; i < n; i += 3)
      x[i] = (int)(x[i] * 8) / 8.0f;
    toPcm(ARRAY(int16_t, n), x, n);
    toBytes(ARRAY(uint8_t, n), x, n);
    wrapAround(ARRAY(int16_t, n), ARRAY(double, n), n);
  }
}
