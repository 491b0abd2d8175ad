// Bounds and pointers read through structs and globals, which a store may
// change.
#include "tests/execution/harness/support.h"

typedef struct {
  int length;
  float gain;
  float *samples;
} Signal;

static int globalLength;
static int *globalData;

static float amplified(const Signal *signal, int i) {
  return signal->samples[i] * signal->gain;
}

KERNEL void amplify(Signal *signal) {
  for (int i = 0; i < signal->length; i++) // vectorized
    signal->samples[i] = amplified(signal, i);
}

KERNEL void offsetGlobal(void) {
  for (int i = 0; i < globalLength; i++) // vectorized
    globalData[i] += 2;
}

KERNEL void fillUpTo(int *out, const int *length) {
  for (int i = 0; i < *length; i++) // vectorized
    out[i] = 0;
}

typedef struct {
  uint8_t *bytes;
  size_t used;
} Buffer;

KERNEL void append(Buffer *buffer, const uint8_t *in, int n) {
  for (int i = 0; i < n; i++)
    buffer->bytes[buffer->used++] = in[i] ^ 1;
}

KERNEL void copyIfAny(int *out, int *const *source, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = (*source)[i];
}

int main(void) {
  FOR_EACH_LENGTH(n) amplify(&(Signal){n, 0.7f, ARRAY(float, n)});
  FOR_EACH_LENGTH(n) {
    globalLength = n;
    globalData = ARRAY(int, n);
    offsetGlobal();
  }
  FOR_EACH_LENGTH(n) {
    fillUpTo(ARRAY(int, n), &n);
    // The loop overwrites its own bound half-way, and stops there.
    int *out = ARRAY(int, n / 2 + 1);
    out[n / 2] = n;
    fillUpTo(out, out + n / 2);
  }
  FOR_EACH_LENGTH(n) {
    Buffer buffer = {ARRAY(uint8_t, n + 3), 3};
    append(&buffer, ARRAY(uint8_t, n), n);
    RECORD(buffer.used);
  }
  FOR_EACH_LENGTH(n) {
    int *source = ARRAY(int, n);
    copyIfAny(ARRAY(int, n), n ? &source : NULL, n);
  }
}
