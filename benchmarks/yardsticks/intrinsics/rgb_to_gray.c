// Spreads each pixel to the bytes R G B G, whose weights fit a VNNI product.
#include "Vectors.h"

INLINE __m512i luma16(__m512i low, __m512i high, int start) {
  __m512i picks = BYTES(start + i / 4 * 3 + (i % 4 == 3 ? 1 : i % 4));
  return _mm512_dpbusd_epi32(
      _mm512_set1_epi32(128), _mm512_permutex2var_epi8(low, picks, high),
      _mm512_set1_epi32(77 | 75 << 8 | 29 << 16 | 75 << 24));
}

INLINE void upTo64(uint8_t *gray, const uint8_t *rgb, ptrdiff_t n) {
  __m512i v[3];
  UNROLLED(j, 3) {
    v[j] = _mm512_maskz_loadu_epi8(firstLanes(3 * n - 64 * j), rgb + 64 * j);
  }
  __m512i picks = BYTES(i % 32 * 4 + 1);
  __m512i low = _mm512_permutex2var_epi8(luma16(v[0], v[0], 0), picks,
                                         luma16(v[0], v[1], 48));
  __m512i high = _mm512_permutex2var_epi8(luma16(v[1], v[2], 32), picks,
                                          luma16(v[2], v[2], 16));
  _mm512_mask_storeu_epi8(gray, firstLanes(n),
                          _mm512_mask_blend_epi64(0xf0, low, high));
}

void rgb_to_gray(uint8_t *gray, const uint8_t *rgb, int pixels) {
  ptrdiff_t n = pixels;
  if (n <= 0 || OVERLAP(gray, n, rgb, 3 * n))
    return plain(gray, rgb, pixels);
  // 43 is the inverse of 3 modulo 64, so this many pixels align the loads.
  ptrdiff_t i = least(n, -(uintptr_t)rgb * 43 % 64);
  upTo64(gray, rgb, i);
  for (; i + 64 <= n; i += 64)
    upTo64(gray + i, rgb + 3 * i, 64);
  if (i < n)
    upTo64(gray + i, rgb + 3 * i, n - i);
}
