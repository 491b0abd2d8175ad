// Transposes a matrix into another.
#include <stddef.h>

void transpose(float *dst, const float *src, size_t rows, size_t cols) {
  for (size_t r = 0; r < rows; r++)
    for (size_t c = 0; c < cols; c++)
      dst[c * rows + r] = src[r * cols + c];
}

#ifdef SETUP
SETUP(transpose, 12, 250, 4000) {
  float *src = RANDOM(n * n, float, -1, 1), *dst = ZEROS(n * n, float);
  REPEAT transpose(dst, src, n, n);
}
#endif
