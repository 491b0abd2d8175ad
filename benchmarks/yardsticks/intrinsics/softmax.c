// Three aligned passes over each row, with an exp that looks up 2^(i/32).
#include "Vectors.h"

static const float powers[32] = {
    1,          1.02189715, 1.04427378, 1.0671404,  1.09050773, 1.11438674,
    1.13878863, 1.16372486, 1.18920712, 1.21524736, 1.24185781, 1.26905096,
    1.29683955, 1.32523664, 1.35425555, 1.38390988, 1.41421356, 1.44518081,
    1.47682615, 1.50916443, 1.54221083, 1.57598085, 1.61049033, 1.64575548,
    1.68179283, 1.7186193,  1.75625216, 1.79470908, 1.83400809, 1.87416763,
    1.91520656, 1.95714412};

/// e^x for x <= 0, by the polynomial of weft's own `expf`.
INLINE __m512 exponential(__m512 x) {
  x = _mm512_max_ps(x, _mm512_set1_ps(-104));
  __m512 rounded = x * 0x1.715476p0f + 0x1.8p18f, n = rounded - 0x1.8p18f;
  __m512 r = x - n * 0x1.62e4p-1f - n * 0x1.7f7d1cp-20f;
  __m512 power = _mm512_permutex2var_ps(
      _mm512_loadu_ps(powers), (__m512i)rounded, _mm512_loadu_ps(powers + 16));
  return _mm512_scalef_ps(
      power + power * r * (0x1.0000f8p0f + r * 0x1.00003p-1f), n);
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
  for (; rows > 0; rows--, in += n, out += n)
    scale(out, n, 1 / exponentials(out, in, n, greatest(in, n)));
}
