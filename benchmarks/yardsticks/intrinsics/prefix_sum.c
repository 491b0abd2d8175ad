// Builds sums of the last 16 counts by doubling, and adds them to the totals of
// the vector before, so that no carry is broadcast.
#include "Vectors.h"

#define DOUBLE_WINDOW(step)                                                    \
  earlier = _mm512_alignr_epi32(window, windows[step], 16 - (1 << step));      \
  windows[step] = window;                                                      \
  window = _mm512_add_epi32(window, earlier)

uint32_t prefix_sum(uint32_t *offsets, const uint32_t *counts, size_t n) {
  if (OVERLAP(offsets, n, counts, n))
    return plain(offsets, counts, n);
  __m512i windows[4] = {0}, totals = {0};
  EACH_VECTOR(offsets, n, {
    __m512i x = _mm512_maskz_loadu_epi32(mask, counts + i), window = x, earlier;
    DOUBLE_WINDOW(0);
    DOUBLE_WINDOW(1);
    DOUBLE_WINDOW(2);
    DOUBLE_WINDOW(3);
    totals = _mm512_add_epi32(totals, window);
    _mm512_mask_store_epi32(offsets + i, mask, _mm512_sub_epi32(totals, x));
  });
  return ((__v16su)totals)[15];
}
