// Compresses in a register, and stores only the lanes that are kept.
#include "Vectors.h"

int keep_above(float *out, const float *in, int n, float threshold) {
  if (n <= 0 || OVERLAP(out, n, in, n))
    return plain(out, in, n, threshold);
  float *next = out;
  EACH_VECTOR(in, n, {
    __m512 x = _mm512_maskz_load_ps(mask, in + i);
    __mmask16 above =
        _mm512_mask_cmp_ps_mask(mask, x, _mm512_set1_ps(threshold), _CMP_GT_OQ);
    size_t count = __builtin_popcountll(above);
    _mm512_mask_storeu_ps(next, _bzhi_u32(-1, count),
                          _mm512_maskz_compress_ps(above, x));
    next += count;
  });
  return next - out;
}
