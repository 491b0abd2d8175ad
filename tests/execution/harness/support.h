/* Makes a test of a kernel a few lines: rounds, guarded arrays and hashing.

     KERNEL void scale(float *y, const float *x, float a, int n) { ... }

     int main(void) {
       FOR_EACH_LENGTH(n) scale(ARRAY(float, n), ARRAY(float, n), 1.5f, n);
     }

   Each round ends by printing a hash of its arrays, of the bytes beside them
   and of what it passed to RECORD. Then the arrays are reused. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Keeps a kernel's arguments unknown to the compiler. */
#define KERNEL __attribute__((noinline))

/* Two rounds for each length from 0 to 530 and for a few up to 2100: one in
   which arrays end at a guard page, and one in which they start at one. */
#define FOR_EACH_LENGTH(n) FOR_EACH_LENGTH_UP_TO(n, 2100)

/* The same for the lengths up to `limit`, for kernels of several dimensions. */
#define FOR_EACH_LENGTH_UP_TO(n, limit)                                        \
  for (int n = -1; nextLength(__LINE__, &n, limit);)

/* A round for several lengths and each lag that matters, negative ones too:
     FOR_EACH_OVERLAP(n, lag) {
       int *x = OVERLAPPING(int, n);
       kernel(x + lag, x, n);
     } */
#define FOR_EACH_OVERLAP(n, lag)                                               \
  for (int n = -1, lag = 0; nextOverlap(__LINE__, &n, &lag);)

enum { MaxLag = 257 };

/* An array with MaxLag more elements before and after it. */
#define OVERLAPPING(T, count) (ARRAY(T, (count) + 2 * MaxLag) + MaxLag)

/* `count` seeded values, for this round only. Floating-point values lie within
   ±100, and signed integers of 32 bits or more within ±1000 so that arithmetic
   on them does not overflow. Other types get any bit pattern that is valid. */
#define ARRAY(T, count) ((T *)newArray(KIND_OF(T), sizeof(T), count))

/* Likewise, with values from `low` to `high` inclusive. */
#define ARRAY_IN(T, count, low, high)                                          \
  ((T *)newArrayIn(KIND_OF(T), sizeof(T), count, low, high))

/* Adds a value, such as a kernel's result, to this round's hash. */
#define RECORD(value)                                                          \
  do {                                                                         \
    __auto_type recorded = (value);                                            \
    record(KIND_OF(__typeof__(recorded)), &recorded, sizeof recorded);         \
  } while (0)

/* The next number of a fixed pseudo-random sequence. */
uint32_t nextRandom(void);

/* Continues `hash` over some bytes. */
uint32_t hashBytes(uint32_t hash, const void *data, size_t bytes);

enum { GuardedBytes = 1 << 24 };

/* GuardedBytes fresh zero bytes, with a guard page on either side. */
void *mapGuarded(void);

/* The rest serves the macros above. */

enum Kind { KindBits, KindBool, KindSigned, KindFloat };

#define KIND_OF(T)                                                             \
  _Generic((T *)0,                                                             \
      bool *: KindBool,                                                        \
      int *: KindSigned,                                                       \
      long *: KindSigned,                                                      \
      long long *: KindSigned,                                                 \
      float *: KindFloat,                                                      \
      double *: KindFloat,                                                     \
      default: KindBits)

bool nextLength(int line, int *length, int limit);
bool nextOverlap(int line, int *length, int *lag);
void *newArray(enum Kind kind, size_t size, size_t count);
void *newArrayIn(enum Kind kind, size_t size, size_t count, double low,
                 double high);
void record(enum Kind kind, const void *value, size_t size);
