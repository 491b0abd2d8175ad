// NaNs, infinities, signed zeros and subnormals give the scalar results.
#include "tests/execution/harness/support.h"

#include <math.h>

KERNEL void smaller(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = out[i] < in[i] ? out[i] : in[i];
}

KERNEL void rectify(float *out, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (out[i] < 0)
      out[i] = 0;
}

KERNEL void compare(uint8_t *out, const float *x, const float *y, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = (x[i] != y[i]) | !(x[i] < y[i]) << 1 | (x[i] >= y[i]) << 2;
}

KERNEL void identities(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = (out[i] + 0.0f) * (0.0f - in[i]) / 3.0f;
}

KERNEL void roundings(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = floorf(out[i]) + roundf(in[i]) * fabsf(out[i]);
}

KERNEL void throughDouble(float *out, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = out[i] * 0.1 + 1e-9;
}

KERNEL void fromUnsigned(float *out, const uint64_t *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = (float)in[i] - (float)(uint32_t)in[i];
}

KERNEL float orderedSum(const float *in, int n) {
  float total = -0.0f;
  for (int i = 0; i < n; i++) // vectorized
    total += in[i];
  return total;
}

KERNEL float firstLargest(const float *in, int n) {
  float best = -INFINITY;
  for (int i = 0; i < n; i++) // vectorized
    if (-fabsf(in[i]) * in[i] > best && in[i] >= 0)
      best = -in[i];
  return best;
}

static float *corners(int n) {
  static const float special[] = {0.0f,   -0.0f, NAN,   INFINITY,   -INFINITY,
                                  1e-41f, 0.5f,  -2.5f, 0.49999997f};
  float *values = ARRAY(float, n);
  for (int i = 0; i < n; i++)
    if (nextRandom() & 64)
      values[i] = special[nextRandom() % 9];
  return values;
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 270) {
    float *in = corners(n);
    smaller(corners(n), in, n);
    rectify(corners(n), n);
    compare(ARRAY(uint8_t, n), corners(n), in, n);
    identities(corners(n), in, n);
    roundings(corners(n), in, n);
    throughDouble(corners(n), n);
    fromUnsigned(ARRAY(float, n), ARRAY(uint64_t, n), n);
    RECORD(orderedSum(ARRAY(float, n), n));
    RECORD(firstLargest(in, n));
  }
}
