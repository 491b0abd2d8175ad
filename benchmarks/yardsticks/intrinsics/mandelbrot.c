// Iterates squares of 8 x 8 points, which escape at more alike times than rows,
// as four independent vectors.
#include "Vectors.h"

INLINE void escape(__m512i steps[4], __m512 cx, const __m512 cy[4], int limit) {
  __m512 x[4] = {0}, y[4] = {0};
  __mmask16 live[4] = {-1, -1, -1, -1};
  for (int k = 0; k < limit; k++) {
    UNROLLED(v, 4) {
      __m512 xx = x[v] * x[v], yy = y[v] * y[v];
      live[v] = _mm512_mask_cmp_ps_mask(live[v], xx + yy, _mm512_set1_ps(4),
                                        _CMP_LE_OQ);
      steps[v] =
          _mm512_mask_mov_epi32(steps[v], live[v], _mm512_set1_epi32(k + 1));
      y[v] = 2 * x[v] * y[v] + cy[v];
      x[v] = xx - yy + cx;
    }
    if (_kortestz_mask16_u8(live[0] | live[1], live[2] | live[3]))
      return;
  }
}

void mandelbrot(int *steps, int w, int h, float left, float top, float pixel,
                int limit) {
  __v16si columns = (__v16si)LANE_NUMBERS % 8, rows = (__v16si)LANE_NUMBERS / 8;
  for (ptrdiff_t py = 0; py < h; py += 8)
    for (ptrdiff_t px = 0; px < w; px += 8) {
      __m512 cx = left + _mm512_cvtepi32_ps(columns + (int)px) * pixel, cy[4];
      UNROLLED(v, 4) {
        cy[v] = top + _mm512_cvtepi32_ps(rows + (int)py + 2 * v) * pixel;
      }
      __m512i square[4] = {0};
      escape(square, cx, cy, limit);
      UNROLLED(r, 8) if (py + r < h) {
        _mm256_mask_storeu_epi32(steps + (py + r) * w + px, firstLanes(w - px),
                                 ((__m256i *)square)[r]);
      }
    }
}
