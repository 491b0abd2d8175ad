// Gives each lane a row, and transposes 16 x 16 products to add them in order.
#include "Vectors.h"

INLINE void transpose(__m512 v[16]) {
  __m512 t[16];
  UNROLLED(j, 8) {
    t[2 * j] = _mm512_unpacklo_ps(v[2 * j], v[2 * j + 1]);
    t[2 * j + 1] = _mm512_unpackhi_ps(v[2 * j], v[2 * j + 1]);
  }
  UNROLLED(j, 8) {
    int from = j / 2 * 4 + j % 2;
    v[2 * j] = _mm512_shuffle_ps(t[from], t[from + 2], 0x44);
    v[2 * j + 1] = _mm512_shuffle_ps(t[from], t[from + 2], 0xee);
  }
  UNROLLED(j, 8) {
    int from = j / 4 * 8 + j % 4;
    t[from] = _mm512_shuffle_f32x4(v[from], v[from + 4], 0x88);
    t[from + 4] = _mm512_shuffle_f32x4(v[from], v[from + 4], 0xdd);
  }
  UNROLLED(j, 8) {
    v[j] = _mm512_shuffle_f32x4(t[j], t[j + 8], 0x88);
    v[j + 8] = _mm512_shuffle_f32x4(t[j], t[j + 8], 0xdd);
  }
}

void matvec(float *y, const matrix *a, const float *x) {
  ptrdiff_t rows = a->rows, cols = a->cols;
  if (rows < 16 || cols < 1 || OVERLAP(y, rows, a, 1) ||
      OVERLAP(y, rows, x, cols) || OVERLAP(y, rows, a->data, rows * cols))
    return plain(y, a, x);
  for (ptrdiff_t next = 0; next < rows; next += 16) {
    // The last group repeats some rows.
    ptrdiff_t first = least(next, rows - 16);
    const float *data = a->data + first * cols;
    // Masked columns add +0, which is exact, since a sum is never -0.
    __m512 sums = {0};
    EACH_VECTOR(data, cols, {
      __m512 xs = _mm512_maskz_loadu_ps(mask, x + i), products[16];
      UNROLLED(r, 16) {
        products[r] = _mm512_maskz_loadu_ps(mask, data + r * cols + i) * xs;
      }
      transpose(products);
      UNROLLED(j, 16) sums += products[j];
    });
    _mm512_storeu_ps(y + first, sums);
  }
}
