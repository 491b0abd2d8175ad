// Deals the signal into four phases, so that a vector holds every fourth sample
// and each load serves four vectors of outputs.
#include "Vectors.h"

enum { Chunk = 1024, MostTaps = 1024 };
typedef float Phases[4][(Chunk + MostTaps) / 4 + 16];

/// Moves element `e` of the 64 to vector `e % 4`.
INLINE void deal(__m512 v[4]) {
  __m512i even = _mm512_slli_epi32(LANE_NUMBERS, 1);
  __m512i odd = even | _mm512_set1_epi32(1);
  UNROLLED(round, 2) {
    __m512 a = v[0], b = v[1], c = v[2], d = v[3];
    v[0] = _mm512_permutex2var_ps(a, even, b);
    v[1] = _mm512_permutex2var_ps(c, even, d);
    v[2] = _mm512_permutex2var_ps(a, odd, b);
    v[3] = _mm512_permutex2var_ps(c, odd, d);
  }
}

INLINE void undeal(__m512 v[4]) {
  __m512i low =
      _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  __m512i high = low | _mm512_set1_epi32(8);
  UNROLLED(round, 2) {
    __m512 a = v[0], b = v[1], c = v[2], d = v[3];
    v[0] = _mm512_permutex2var_ps(a, low, c);
    v[1] = _mm512_permutex2var_ps(a, high, c);
    v[2] = _mm512_permutex2var_ps(b, low, d);
    v[3] = _mm512_permutex2var_ps(b, high, d);
  }
}

/// Writes the first `n` of 128 outputs, whose samples begin at `phases[0][at]`.
INLINE void filter(float *out, ptrdiff_t n, Phases phases, ptrdiff_t at,
                   const float *taps, size_t ntaps) {
#define WINDOW(g, p) _mm512_loadu_ps(&phases[(p) % 4][(p) / 4 + at + 16 * (g)])
  __m512 sums[2][4] = {0}, w[2][4];
  UNROLLED(g, 2) UNROLLED(j, 3) w[g][j] = WINDOW(g, ntaps + j);
#pragma unroll 4
  for (size_t p = ntaps; p--; taps++)
    UNROLLED(g, 2) {
      UNROLLED(j, 3) w[g][3 - j] = w[g][2 - j];
      w[g][0] = WINDOW(g, p);
      UNROLLED(j, 4) sums[g][j] += *taps * w[g][j];
    }
  UNROLLED(g, 2) {
    undeal(sums[g]);
    uint64_t mask = firstLanes(n - 64 * g);
    UNROLLED(j, 4) {
      _mm512_mask_storeu_ps(out + 64 * g + 16 * j, mask >> 16 * j, sums[g][j]);
    }
  }
}

void fir_float(float *out, const float *in, int n, const float *taps,
               int ntaps) {
  if (ntaps < 1 || ntaps > MostTaps ||
      OVERLAP(out, n, in, (ptrdiff_t)n + ntaps - 1) ||
      OVERLAP(out, n, taps, ntaps))
    return plain(out, in, n, taps, ntaps);
  _Alignas(64) Phases phases;
  for (; n > 0; n -= Chunk, in += Chunk, out += Chunk) {
    ptrdiff_t outputs = least(n, Chunk), samples = outputs + ntaps - 1;
    for (ptrdiff_t i = 0; i < ((outputs + 127) & -128) + ntaps; i += 64) {
      uint64_t mask = firstLanes(samples - i);
      __m512 v[4];
      UNROLLED(j, 4) {
        v[j] = _mm512_maskz_loadu_ps(mask >> 16 * j, in + i + 16 * j);
      }
      deal(v);
      UNROLLED(j, 4) _mm512_store_ps(&phases[j][i / 4], v[j]);
    }
    for (ptrdiff_t i = 0; i < outputs; i += 128)
      filter(out + i, outputs - i, phases, i / 4, taps, ntaps);
  }
}
