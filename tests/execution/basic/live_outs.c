// Inductions, values carried to the next iteration, and values used afterwards.
#include "tests/execution/harness/support.h"

KERNEL int finalIndex(int *out, int start, int n) {
  int i;
  for (i = start; i < n; i += 3) // vectorized
    out[i] = i;
  return i;
}

KERNEL float lastValue(float *out, const float *in, int n) {
  float value = -1;
  for (int i = 0; i < n; i++) { // vectorized
    value = in[i] * 3;
    out[i] = value;
  }
  return value;
}

KERNEL int lastMatch(const uint8_t *in, int n) {
  int where = -1;
  for (int i = 0; i < n; i++) // vectorized
    if (in[i] < 3)
      where = i;
  return where;
}

KERNEL uint8_t wrappingRamp(int *out, uint8_t phase, uint8_t step, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    out[i] = phase;
    phase += step;
  }
  return phase;
}

KERNEL float floatRamp(float *out, int n) {
  float time = 0;
  for (int i = 0; i < n; i++) { // vectorized
    out[i] = time;
    time += 0.1f;
  }
  return time;
}

KERNEL int differences(int *out, const int *in, int previous, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    int value = in[i];
    out[i] = value - previous;
    previous = value;
  }
  return previous;
}

KERNEL int valueBeforeLast(const int *in, int n) {
  int older = 1, newer = 2;
  for (int i = 0; i < n; i++) { // vectorized
    older = newer;
    newer = in[i];
  }
  return older;
}

KERNEL int16_t *fillAndAdvance(int16_t *out, int16_t value, int n) {
  while (n-- > 0) // vectorized
    *out++ = value + n;
  return out;
}

int main(void) {
  FOR_EACH_LENGTH(n) RECORD(finalIndex(ARRAY(int, n), n % 5, n));
  FOR_EACH_LENGTH(n) RECORD(lastValue(ARRAY(float, n), ARRAY(float, n), n));
  FOR_EACH_LENGTH(n) RECORD(lastMatch(ARRAY(uint8_t, n), n));
  FOR_EACH_LENGTH(n) RECORD(wrappingRamp(ARRAY(int, n), 250, n, n));
  FOR_EACH_LENGTH(n) RECORD(floatRamp(ARRAY(float, n), n));
  FOR_EACH_LENGTH(n) {
    int *values = ARRAY(int, n);
    RECORD(differences(values, values, 9, n));
    RECORD(valueBeforeLast(values, n));
  }
  FOR_EACH_LENGTH(n) {
    int16_t *out = ARRAY(int16_t, n);
    RECORD(fillAndAdvance(out, 5, n) - out);
  }
}
