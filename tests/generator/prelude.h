/* The types, macros and table that generated kernels use. */
#pragma once

#include "tests/generator/case.h"

#include <math.h>
#include <stdlib.h>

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

#define HEADER_SHAPE {sizeof(int), sizeof(struct Header) / sizeof(int), false}

#define STRUCTS(T)                                                             \
  struct Pair_##T {                                                            \
    T x, y;                                                                    \
  };                                                                           \
  struct Triple_##T {                                                          \
    T x, y, z;                                                                 \
  };                                                                           \
  static inline T **rowsOf_##T(T **rows, T *data, long pitch) {                \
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

STRUCTS(int8_t)
STRUCTS(uint8_t)
STRUCTS(int16_t)
STRUCTS(uint16_t)
STRUCTS(int32_t)
STRUCTS(uint32_t)
STRUCTS(int64_t)
STRUCTS(uint64_t)
STRUCTS(float)
STRUCTS(double)

#define FOUR(i) (i) * 37 % 251, (i) * 11 % 256, 255 - (i), (i) / 3
#define SIXTEEN(i) FOUR(i), FOUR(i + 4), FOUR(i + 8), FOUR(i + 12)
#define SIXTY_FOUR(i)                                                          \
  SIXTEEN(i), SIXTEEN(i + 16), SIXTEEN(i + 32), SIXTEEN(i + 48)
static const uint8_t table[256] = {SIXTY_FOUR(0), SIXTY_FOUR(64),
                                   SIXTY_FOUR(128), SIXTY_FOUR(192)};
