// Skips aligned groups of eight vectors, which lie in one page, by one branch.
#include "Vectors.h"

INLINE bool groupHas(const __m512i *group, __m512i key) {
  __m512i nearest = group[0] ^ key;
  __mmask16 differs = -1;
  UNROLLED(v, 3) nearest = _mm512_min_epu32(nearest, group[1 + v] ^ key);
  UNROLLED(v, 4) {
    differs = _mm512_mask_cmpneq_epi32_mask(differs, group[4 + v], key);
  }
  return _mm512_mask_test_epi32_mask(differs, nearest, nearest) != 0xffff;
}

int find_int(const int *a, int n, int key) {
  __m512i keys = _mm512_set1_epi32(key);
  ptrdiff_t i = -((uintptr_t)a % 64 / 4);
  for (uint64_t mask = -1ull << -i; n > 0 && i < n; i += 16, mask = -1) {
    unsigned found =
        mask & _mm512_cmpeq_epi32_mask(_mm512_load_si512(a + i), keys);
    if (found)
      return i + __builtin_ctz(found) < n ? i + __builtin_ctz(found) : -1;
    if ((uintptr_t)(a + i + 16) % 512 == 0)
      while (i + 16 < n && !groupHas((const __m512i *)(a + i + 16), keys))
        i += 128;
  }
  return -1;
}
