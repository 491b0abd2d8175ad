// Each way of walking memory: reversed, broadcast, strided and indexed.
#include "tests/execution/harness/support.h"

KERNEL void reverseCopy(int *out, const int *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[n - 1 - i];
}

KERNEL void reverseStore(uint8_t *out, const uint8_t *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[n - 1 - i] = in[i] ^ 0x5a;
}

KERNEL void addFirst(double *out, const double *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[i] + in[0];
}

KERNEL void everyOther(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[2 * i];
}

KERNEL void everyThirdStore(int16_t *out, const int16_t *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[3 * i] = in[i];
}

KERNEL void column(float *out, const float *in, int stride, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[i * stride];
}

KERNEL void lookUp(float *out, const float *table, const int *index, int n) {
  for (int i = 0; i < n; i++)
    out[i] = table[index[i]];
}

KERNEL void mapBytes(uint8_t *out, const uint8_t *table, const uint8_t *in,
                     int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = table[in[i]];
}

KERNEL void lastStoreWins(int *restrict out, const int *index, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[index[i]] = i;
}

KERNEL void smooth(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[i - 1] + 2 * in[i] + in[i + 1];
}

// The last element that a strided walk touches ends its array.
static int span(int n, int stride) { return n ? (n - 1) * stride + 1 : 0; }

int main(void) {
  FOR_EACH_LENGTH(n) reverseCopy(ARRAY(int, n), ARRAY(int, n), n);
  FOR_EACH_LENGTH(n) reverseStore(ARRAY(uint8_t, n), ARRAY(uint8_t, n), n);
  FOR_EACH_LENGTH(n) addFirst(ARRAY(double, n), ARRAY(double, n), n);
  FOR_EACH_LENGTH(n) everyOther(ARRAY(float, n), ARRAY(float, span(n, 2)), n);
  FOR_EACH_LENGTH(n)
  everyThirdStore(ARRAY(int16_t, span(n, 3)), ARRAY(int16_t, n), n);
  FOR_EACH_LENGTH(n)
  column(ARRAY(float, n), ARRAY(float, span(n, n % 4)), n % 4, n);
  FOR_EACH_LENGTH(n)
  lookUp(ARRAY(float, n), ARRAY(float, 41) + 20, ARRAY_IN(int, n, -20, 20), n);
  FOR_EACH_LENGTH(n)
  mapBytes(ARRAY(uint8_t, n), ARRAY(uint8_t, 256), ARRAY(uint8_t, n), n);
  FOR_EACH_LENGTH(n) lastStoreWins(ARRAY(int, 12), ARRAY_IN(int, n, 0, 11), n);
  FOR_EACH_LENGTH(n) smooth(ARRAY(float, n), ARRAY(float, n + 2) + 1, n);
}
