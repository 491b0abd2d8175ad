// Leaves the channels interleaved, and takes both products in one instruction.
#include "Vectors.h"

/// Mixes pairs of bytes (over - 128, under - 128) from the `half` of each four
/// pixels of `src`.
INLINE __m512i mixPairs(__m512i pairs, __m512i src, int half) {
  __m512i alphas =
      _mm512_shuffle_epi8(src, BYTES(8 * half + i % 16 / 8 * 4 + 3));
  __m512i sum = _mm512_maddubs_epi16(alphas ^ _mm512_set1_epi16(-256), pairs);
  // 128 * 255 undoes the bias, and x / 255 is (x + 1) * 257 >> 16.
  return _mm512_mulhi_epu16(sum ^ _mm512_set1_epi16(-32768),
                            _mm512_set1_epi16(257));
}

void alpha_blend(rgba *dst, const rgba *src, size_t count) {
  if ((uintptr_t)dst % 4 || OVERLAP(dst, count, src, count))
    return plain(dst, src, count);
  __m512i top = _mm512_set1_epi8(-128), opaque = _mm512_set1_epi32(0xff000000);
  EACH_VECTOR(dst, count, {
    __m512i pixels = _mm512_maskz_loadu_epi32(mask, src + i);
    __m512i over = (pixels | opaque) ^ top;
    __m512i under = _mm512_maskz_load_epi32(mask, dst + i) ^ top;
    __m512i low = mixPairs(_mm512_unpacklo_epi8(over, under), pixels, 0);
    __m512i high = mixPairs(_mm512_unpackhi_epi8(over, under), pixels, 1);
    _mm512_mask_store_epi32(dst + i, mask, _mm512_packus_epi16(low, high));
  });
}
