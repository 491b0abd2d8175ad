// Mixed element widths, where narrowing must keep every bit that matters.
#include "tests/execution/harness/support.h"

#define MAP(Out, name, In, expression)                                         \
  KERNEL void name(Out *out, const In *x, const In *y, int n) {                \
    for (int i = 0; i < n; i++) {                                              \
      In a = x[i], b = y[i];                                                   \
      out[i] = (expression);                                                   \
    }                                                                          \
  }                                                                            \
  __attribute__((constructor)) static void name##Test(void) {                  \
    FOR_EACH_LENGTH_UP_TO(n, 270)                                              \
    name(ARRAY(Out, n), ARRAY(In, n), ARRAY(In, n), n);                        \
  }

static int clamp(int value, int low, int high) {
  return value < low ? low : value > high ? high : value;
}

MAP(uint8_t, average, uint8_t, (a + b + 1) >> 1) // vectorized
MAP(int8_t, signedAverage, int8_t, (a + b) / 2) // vectorized
MAP(uint8_t, addSaturated, uint8_t, clamp(a + b, 0, 255)) // vectorized
MAP(uint8_t, subtractSaturated, uint8_t, a > b ? a - b : 0) // vectorized
MAP(int16_t, mixSaturated, int16_t, clamp(a + b, -32768, 32767)) // vectorized
MAP(int8_t, almostSaturated, int8_t, clamp(a - b, -127, 127)) // vectorized
MAP(uint8_t, distance, uint8_t, __builtin_abs(a - b)) // vectorized
MAP(uint8_t, blend, uint8_t, (a * b + 127) / 255) // vectorized
MAP(int16_t, multiplyHigh, int16_t, (a * b) >> 16) // vectorized
MAP(int16_t, multiplyQ15, int16_t, (a * b + 0x4000) >> 15) // vectorized
MAP(uint32_t, multiplyHighWord, uint32_t, ((uint64_t)a * b) >> 32) // vectorized
MAP(uint8_t, shiftNegative, uint8_t, (a - b) >> 3) // vectorized
MAP(uint8_t, shiftPastWidth, uint8_t, (a << (b & 15)) | (a >> (b >> 4))) // vectorized
MAP(uint8_t, compareWide, uint8_t, a * 3 > b + 200) // vectorized
MAP(int8_t, signedRemainder, int8_t, (a - b) % 7) // vectorized
MAP(int8_t, divideBytes, int8_t, a / (b | 1)) // vectorized
MAP(uint16_t, complement, uint8_t, ~a ^ -b) // vectorized
MAP(int64_t, widen, int8_t, (int64_t)a *(uint8_t)b) // vectorized
MAP(uint8_t, narrow, uint64_t, (a >> 37) + (b >> 60)) // vectorized
MAP(uint32_t, rotate, uint32_t, (a << (b & 31)) | (a >> (-b & 31))) // vectorized
MAP(uint32_t, countBits, uint32_t, __builtin_popcount(a) + __builtin_clz(b | 1)) // vectorized
MAP(bool, isEither, uint16_t, (a & 0x100) || b > 50000) // vectorized

int main(void) {}
