// Aligns to `y`, and realigns `x` in registers.
#include "Vectors.h"

INLINE void upTo16(ptrdiff_t n, float a, const float *x, float *y) {
  __mmask16 mask = firstLanes(n);
  __m512 product = a * _mm512_maskz_loadu_ps(mask, x);
  _mm512_mask_storeu_ps(y, mask, _mm512_maskz_loadu_ps(mask, y) + product);
}

void saxpy(int n, float a, const float *x, float *y) {
  if (n <= 0 || OVERLAP(x, n, y, n))
    return plain(n, a, x, y);
  ptrdiff_t i = least(n, 16 - (uintptr_t)y % 64 / 4);
  upTo16(i, a, x, y);
  if (i + 64 <= n)
    for (Stream xs = streamAt(x + i); i + 64 <= n; i += 64)
      UNROLLED(v, 4) {
        *(__m512 *)(y + i + 16 * v) += a * (__m512)nextVector(&xs);
      }
  for (; i < n; i += 16)
    upTo16(n - i, a, x + i, y + i);
}
