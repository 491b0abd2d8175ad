// Runs several sweeps at once, each a row behind the last, while their rows are
// in the first cache, and realigns the rows in registers.
#include "Vectors.h"

enum { FusedSweeps = 6 };

/// For a long row with two more on each side, into which the streams may read.
INLINE void relaxInner(double *out, const double *u, const double *f,
                       ptrdiff_t nx) {
#define NEXT(stream) (__m512d) nextVector(&stream)
  ptrdiff_t start = -((uintptr_t)out % 64 / 8);
  Stream above = streamAt(u + start - nx), below = streamAt(u + start + nx);
  Stream row = streamAt(u + start - 1), source = streamAt(f + start);
  __m512d left = NEXT(row);
  EACH_VECTOR(out, nx - 2, {
    __m512d ahead = NEXT(row);
    __m512d right = _mm512_alignr_epi64(ahead, left, 2);
    __m512d sum = NEXT(above) + NEXT(below) + left + right + NEXT(source);
    _mm512_mask_store_pd(out + i, mask, 0.25 * sum);
    left = ahead;
  });
}

INLINE void relax(double *out, const double *u, const double *f, ptrdiff_t nx) {
#define AT(p) _mm512_maskz_loadu_pd(mask, (p) + i)
  EACH_VECTOR(out, nx - 2, {
    __m512d sum = AT(u - nx) + AT(u + nx) + AT(u - 1) + AT(u + 1) + AT(f);
    _mm512_mask_store_pd(out + i, mask, 0.25 * sum);
  });
}

void jacobi_2d(double *u, double *next, const double *f, int nx, int ny,
               int sweeps) {
  ptrdiff_t n = (ptrdiff_t)nx * ny;
  if (nx < 3 || OVERLAP(u, n, next, n) || OVERLAP(u, n, f, n) ||
      OVERLAP(next, n, f, n))
    return plain(u, next, f, nx, ny, sweeps);
  for (; sweeps > 0; sweeps -= FusedSweeps)
    for (ptrdiff_t front = 1; front < ny - 2 + FusedSweeps; front++)
      for (int t = 0; t < least(least(sweeps, FusedSweeps), front); t++) {
        ptrdiff_t row = front - t, at = row * nx + 1;
        double *from = t % 2 ? next : u, *to = t % 2 ? u : next;
        if (nx >= 32 && row > 1 && row < ny - 2)
          relaxInner(to + at, from + at, f + at, nx);
        else if (row < ny - 1)
          relax(to + at, from + at, f + at, nx);
      }
}
