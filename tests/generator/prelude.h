/* The types, macros and table that generated kernels use. */
#pragma once

#include "tests/generator/case.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define DIFFERENCE(a, b) ((a) > (b) ? (a) - (b) : (b) - (a))
#define MONUS(a, b) ((a) > (b) ? (a) - (b) : 0)
/* A NaN gives `low`. */
#define CLAMP(a, low, high) ((a) > (high) ? (high) : (a) >= (low) ? (a) : (low))

#define RESULT(v)                                                              \
  _Generic(v,                                                                  \
      float: results->reals,                                                   \
      double: results->reals,                                                  \
      default: results->integers)[results->count++ % MaxResults] = v

/* The reference reports its loads and stores, but not what it copies. */
#ifdef REFERENCE
#define TOUCH(element) (void)*(volatile __typeof__(element) *)&(element)
#else
#define TOUCH(element)
#endif

#define HEADER_SHAPE {sizeof(int), sizeof(struct Header) / sizeof(int), false}

#define DECLARE_FOR(T)                                                         \
  struct Pair_##T {                                                            \
    T x, y;                                                                    \
  };                                                                           \
  struct Triple_##T {                                                          \
    T x, y, z;                                                                 \
  };                                                                           \
  struct __attribute__((packed, may_alias)) Packed_##T {                       \
    char before[sizeof(T) / 2];                                                \
    T value;                                                                   \
  };                                                                           \
  static T global_##T;                                                         \
  static inline T clamp_##T(T value, T low, T high) {                          \
    if (value < low)                                                           \
      return low;                                                              \
    return value > high ? high : value;                                        \
  }                                                                            \
  static inline void swap_##T(T *left, T *right) {                             \
    T kept = *left;                                                            \
    *left = *right;                                                            \
    *right = kept;                                                             \
  }                                                                            \
  static inline bool addUnlessZero_##T(T *total, T term) {                     \
    return term != 0 && (*total += term, true);                                \
  }                                                                            \
  static inline T sum_##T(const T *at, int count) {                            \
    T total = 0;                                                               \
    while (count--)                                                            \
      total += *at++;                                                          \
    return total;                                                              \
  }                                                                            \
  static inline int find_##T(const T *data, int count, T wanted) {             \
    for (int i = 0; i < count; i++)                                            \
      if (data[i] == wanted)                                                   \
        return i;                                                              \
    return -1;                                                                 \
  }                                                                            \
  static inline struct Pair_##T order_##T(T x, T y) {                          \
    return x < y ? (struct Pair_##T){x, y} : (struct Pair_##T){y, x};          \
  } static inline T **rowsOf_##T(T **rows, T *data, long pitch) {              \
    for (volatile long i = 0; i < RowCount; i++)                               \
      rows[RowCount * 2 + i] = data + (i ^ 1) * pitch;                         \
    return rows + RowCount * 5 / 2;                                            \
  }

/* Pointers to rows that are not in order, between null ones that end a
   round whose subscripts go too far. */
enum { RowCount = 512 };
#define ROWS(T, data, pitch)                                                   \
  rowsOf_##T((T *[RowCount * 5]){0}, (T *)(data) - RowCount / 2 * (pitch),     \
             pitch)

DECLARE_FOR(int8_t)
DECLARE_FOR(uint8_t)
DECLARE_FOR(int16_t)
DECLARE_FOR(uint16_t)
DECLARE_FOR(int32_t)
DECLARE_FOR(uint32_t)
DECLARE_FOR(int64_t)
DECLARE_FOR(uint64_t)
DECLARE_FOR(float)
DECLARE_FOR(double)

#define FOUR(i) (i) * 37 % 251, (i) * 11 % 256, 255 - (i), (i) / 3
#define SIXTEEN(i) FOUR(i), FOUR(i + 4), FOUR(i + 8), FOUR(i + 12)
#define SIXTY_FOUR(i)                                                          \
  SIXTEEN(i), SIXTEEN(i + 16), SIXTEEN(i + 32), SIXTEEN(i + 48)
static const uint8_t table[256] = {SIXTY_FOUR(0), SIXTY_FOUR(64),
                                   SIXTY_FOUR(128), SIXTY_FOUR(192)};
