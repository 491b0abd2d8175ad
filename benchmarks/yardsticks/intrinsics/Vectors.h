// What the intrinsics yardsticks share: overlap tests, masks and aligned loops.
//
// A yardstick is compiled after the kernel of the same name, which it calls as
// `plain` when arrays overlap.
#pragma once

#include <immintrin.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED(i, n) _Pragma("unroll") for (int i = 0; i < (n); i++)

/// Whether `m` elements at `a` share a byte with `n` elements at `b`.
#define OVERLAP(a, m, b, n)                                                    \
  ((uintptr_t)(a) < (uintptr_t)((b) + (n)) &&                                  \
   (uintptr_t)(b) < (uintptr_t)((a) + (m)))

#define LANE_NUMBERS                                                           \
  _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

INLINE ptrdiff_t least(ptrdiff_t a, ptrdiff_t b) { return a < b ? a : b; }

/// The mask of the first `n` lanes, for any `n`.
INLINE uint64_t firstLanes(ptrdiff_t n) {
  return _bzhi_u64(-1, n < 0 ? 0 : least(n, 64));
}

/// The vector whose byte `i` is the expression.
#define BYTES(expression)                                                      \
  ({                                                                           \
    uint8_t bytes[64];                                                         \
    UNROLLED(i, 64) bytes[i] = (expression);                                   \
    _mm512_loadu_si512(bytes);                                                 \
  })

/// Runs the statements for each aligned vector that holds some of the `n`
/// elements at `p`. They see its offset `i`, at first zero or less, and `mask`.
#define EACH_VECTOR(p, n, ...)                                                 \
  do {                                                                         \
    const ptrdiff_t lanes = 64 / sizeof *(p), end = (n);                       \
    ptrdiff_t i = -((uintptr_t)(p) % 64 / sizeof *(p));                        \
    uint64_t mask = firstLanes(end - i) & -1ull << -i;                         \
    {__VA_ARGS__};                                                             \
    for (i += lanes, mask = -1; i + lanes <= end; i += lanes) {                \
      __VA_ARGS__                                                              \
    }                                                                          \
    if (i < end) {                                                             \
      mask = _bzhi_u64(-1, end - i);                                           \
      __VA_ARGS__                                                              \
    }                                                                          \
  } while (0)

/// Reads consecutive vectors from any address by aligned loads, which are twice
/// as fast. Each load holds a byte that was asked for, so it cannot fault.
typedef struct {
  const __m512i *next;
  __m512i last, picks;
} Stream;

INLINE Stream streamAt(const void *p) {
  uintptr_t address = (uintptr_t)p;
  return (Stream){
      (const __m512i *)((address + 63) & -64),
      *(const __m512i *)(address & -64),
      _mm512_add_epi8(BYTES(i), _mm512_set1_epi8(64 - -address % 64))};
}

INLINE __m512i nextVector(Stream *s) {
  __m512i before = s->last;
  s->last = *s->next++;
  return _mm512_permutex2var_epi8(before, s->picks, s->last);
}
