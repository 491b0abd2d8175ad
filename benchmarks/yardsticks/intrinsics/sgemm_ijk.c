// Keeps a tile of 8 x 48 sums in registers, over an aligned copy of a panel of
// `b`. Each sum still adds its products in order.
#include "Vectors.h"

enum { Rows = 8, Vectors = 3, Depth = 200 };

/// `mask` has the tile's columns. Rows from `rows` on repeat the last one.
INLINE void tile(int vectors, uint64_t mask, ptrdiff_t rows, ptrdiff_t depth,
                 bool resume, const float *a, ptrdiff_t k,
                 __m512 panel[][Vectors], float *c, ptrdiff_t n) {
  __m512 sums[Rows][Vectors] = {0};
  if (resume)
    UNROLLED(r, Rows) UNROLLED(v, vectors) if (r < rows) {
      sums[r][v] = _mm512_maskz_loadu_ps(mask >> 16 * v, c + r * n + 16 * v);
    }
  for (ptrdiff_t p = 0; p < depth; p++)
    UNROLLED(r, Rows) UNROLLED(v, vectors) {
      sums[r][v] += a[least(r, rows - 1) * k + p] * panel[p][v];
    }
  UNROLLED(r, Rows) UNROLLED(v, vectors) if (r < rows) {
    _mm512_mask_storeu_ps(c + r * n + 16 * v, mask >> 16 * v, sums[r][v]);
  }
}

INLINE void strip(int vectors, uint64_t mask, ptrdiff_t m, ptrdiff_t n,
                  ptrdiff_t k, const float *a, const float *b, float *c) {
  __m512 panel[Depth][Vectors];
  for (ptrdiff_t start = 0; start < k; start += Depth) {
    ptrdiff_t depth = least(Depth, k - start);
    for (ptrdiff_t p = 0; p < depth; p++)
      UNROLLED(v, vectors) {
        panel[p][v] =
            _mm512_maskz_loadu_ps(mask >> 16 * v, b + (start + p) * n + 16 * v);
      }
    for (ptrdiff_t i = 0; i < m; i += Rows)
      tile(vectors, mask, m - i, depth, start > 0, a + i * k + start, k, panel,
           c + i * n, n);
  }
}

void sgemm_ijk(int m, int n, int k, const float *a, const float *b, float *c) {
  ptrdiff_t results = (ptrdiff_t)m * n;
  if (m < 1 || k < 1 || OVERLAP(c, results, a, (ptrdiff_t)m * k) ||
      OVERLAP(c, results, b, (ptrdiff_t)k * n))
    return plain(m, n, k, a, b, c);
  ptrdiff_t j = 0;
  for (; j + 16 * Vectors <= n; j += 16 * Vectors)
    strip(Vectors, -1, m, n, k, a, b + j, c + j);
  for (; j < n; j += 16)
    strip(1, firstLanes(n - j), m, n, k, a, b + j, c + j);
}
