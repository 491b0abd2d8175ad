// Takes each pass over several rows, so that one row's work hides the latency
// of another's reduction.
#include "Vectors.h"

enum { Rows = 8 };

/// e^x for x <= 0, by the polynomial of weft's own `expf`.
INLINE __m512 exponential(__m512 x) {
  x = _mm512_max_ps(x, _mm512_set1_ps(-104));
  __m512 n = _mm512_roundscale_ps(x * 0x1.715476p0f, _MM_FROUND_NO_EXC);
  __m512 r = _mm512_fnmadd_ps(n, _mm512_set1_ps(0x1.62e4p-1f), x);
  r = _mm512_fnmadd_ps(n, _mm512_set1_ps(0x1.7f7d1cp-20f), r);
  __m512 p = 0x1.573acep-5f + r * 0x1.0fa25ep-7f;
  p = 0x1.fffdc4p-2f + r * (0x1.555a7cp-3f + r * p);
  return _mm512_scalef_ps(1 + r * (0x1.fffff6p-1f + r * p), n);
}

INLINE float greatest(const float *in, ptrdiff_t n) {
  __m512 top = _mm512_set1_ps(in[0]);
  EACH_VECTOR(in, n, {
    top = _mm512_max_ps(top, _mm512_mask_load_ps(top, mask, in + i));
  });
  return _mm512_reduce_max_ps(top);
}

INLINE float exponentials(float *out, const float *in, ptrdiff_t n, float top) {
  __m512 sum = {0};
  EACH_VECTOR(out, n, {
    __m512 e = exponential(_mm512_maskz_loadu_ps(mask, in + i) - top);
    _mm512_mask_store_ps(out + i, mask, e);
    sum = _mm512_mask_add_ps(sum, mask, sum, e);
  });
  return _mm512_reduce_add_ps(sum);
}

INLINE void scale(float *out, ptrdiff_t n, float factor) {
  EACH_VECTOR(out, n, {
    __m512 e = _mm512_maskz_load_ps(mask, out + i);
    _mm512_mask_store_ps(out + i, mask, e * factor);
  });
}

void softmax(float *out, const float *in, int rows, int cols) {
  ptrdiff_t n = cols;
  if (n < 1 || OVERLAP(out, rows * n, in, rows * n))
    return plain(out, in, rows, cols);
  for (; rows > 0; rows -= Rows, in += Rows * n, out += Rows * n) {
    float tops[Rows], factors[Rows];
    ptrdiff_t count = least(rows, Rows);
    for (ptrdiff_t r = 0; r < count; r++)
      tops[r] = greatest(in + r * n, n);
    for (ptrdiff_t r = 0; r < count; r++)
      factors[r] = 1 / exponentials(out + r * n, in + r * n, n, tops[r]);
    for (ptrdiff_t r = 0; r < count; r++)
      scale(out + r * n, n, factors[r]);
  }
}
