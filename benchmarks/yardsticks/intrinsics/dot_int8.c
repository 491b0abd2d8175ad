// VNNI multiplies unsigned by signed bytes, so this takes (a + 128) b - 128 b.
#include "Vectors.h"

typedef struct {
  __m512i biased, bias;
} Sums;

INLINE void add(Sums *s, __m512i a, __m512i b) {
  __m512i top = _mm512_set1_epi8(-128);
  s->biased = _mm512_dpbusd_epi32(s->biased, a ^ top, b);
  s->bias = _mm512_dpbusd_epi32(s->bias, top, b);
}

INLINE void addUpTo64(Sums *s, const int8_t *a, const int8_t *b, ptrdiff_t n) {
  add(s, _mm512_maskz_loadu_epi8(firstLanes(n), a),
      _mm512_maskz_loadu_epi8(firstLanes(n), b));
}

int32_t dot_int8(const int8_t *a, const int8_t *b, unsigned dims) {
  Sums sums[4] = {0};
  ptrdiff_t i = least(dims, -(uintptr_t)a % 64);
  addUpTo64(&sums[0], a, b, i);
  if (i + 256 <= dims)
    for (Stream bs = streamAt(b + i); i + 256 <= dims; i += 256)
      UNROLLED(v, 4) {
        add(&sums[v], ((const __m512i *)(a + i))[v], nextVector(&bs));
      }
  for (; i < dims; i += 64)
    addUpTo64(&sums[1], a + i, b + i, dims - i);
  __m512i dot = {0};
  UNROLLED(v, 4) {
    dot = _mm512_add_epi32(dot, _mm512_sub_epi32(sums[v].biased, sums[v].bias));
  }
  return _mm512_reduce_add_epi32(dot);
}
