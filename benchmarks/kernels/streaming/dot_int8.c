// Takes the dot product of two quantized embeddings.
#include <stdint.h>

int32_t dot_int8(const int8_t *a, const int8_t *b, unsigned dims) {
  int32_t dot = 0;
  for (unsigned i = 0; i < dims; i++)
    dot += a[i] * b[i];
  return dot;
}

#ifdef SETUP
SETUP(dot_int8, 48, 16000, 64000000) {
  int8_t *a = RANDOM(n, int8_t, -127, 127), *b = RANDOM(n, int8_t, -127, 127);
  int32_t *dot = ZEROS(1, int32_t);
  REPEAT dot[0] = dot_int8(a, b, n);
}
#endif
