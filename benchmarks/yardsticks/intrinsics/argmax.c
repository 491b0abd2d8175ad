// Takes the maximum of each block, and searches only the block that wins.
#include "Vectors.h"

enum { Block = 512 };

/// The greatest of `top` and the scores in each lane. A NaN never replaces it.
INLINE __m512 greatest(__m512 top, const float *scores, ptrdiff_t n) {
  if (n < Block) {
    EACH_VECTOR(scores, n, {
      top = _mm512_max_ps(_mm512_mask_load_ps(top, mask, scores + i), top);
    });
    return top;
  }
  __m512 tops[4] = {top, top, top, top};
#pragma nounroll
  for (ptrdiff_t i = 0; i < Block; i += 64)
    UNROLLED(v, 4) {
      tops[v] = _mm512_max_ps(_mm512_load_ps(scores + i + 16 * v), tops[v]);
    }
  return _mm512_max_ps(_mm512_max_ps(tops[0], tops[1]),
                       _mm512_max_ps(tops[2], tops[3]));
}

int argmax(const float *scores, int classes) {
  if (classes < 2 || scores[0] != scores[0])
    return 0;
  __m512 best = _mm512_set1_ps(scores[0]);
  ptrdiff_t winner = 0, length = Block - (uintptr_t)scores % 64 / 4;
  for (ptrdiff_t at = 0; at < classes; at += length, length = Block) {
    __m512 top = greatest(best, scores + at, least(length, classes - at));
    if (_mm512_cmp_ps_mask(top, best, _CMP_GT_OQ)) {
      best = _mm512_set1_ps(_mm512_reduce_max_ps(top));
      winner = at;
    }
  }
  EACH_VECTOR(scores + winner, classes - winner, {
    __m512 x = _mm512_maskz_load_ps(mask, scores + winner + i);
    __mmask16 found = _mm512_mask_cmp_ps_mask(mask, x, best, _CMP_EQ_OQ);
    if (found)
      return winner + i + __builtin_ctz(found);
  });
  __builtin_unreachable();
}
