/* Implements the rounds, arrays and hashing of support.h. */

#include "tests/execution/harness/support.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { GuardBytes = 65536, MarginBytes = 256, MaxArrays = 32 };

struct Array {
  unsigned char *room; /* From mapGuarded, and kept for later rounds. */
  unsigned char *data, *margin;
  enum Kind kind;
  size_t size, count;
};

static struct {
  char name[64];
  bool guardsStart;
  uint32_t hash;
  int arrayCount;
  struct Array arrays[MaxArrays];
} current;

static void fail(const char *problem) {
  fprintf(stderr, "%s: %s\n", current.name, problem);
  _Exit(2);
}

uint32_t nextRandom(void) {
  static uint32_t state = 2463534242U;
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return state;
}

uint32_t hashBytes(uint32_t hash, const void *data, size_t bytes) {
  const unsigned char *byte = data;
  for (size_t i = 0; i < bytes; i++)
    hash = (hash ^ byte[i]) * 16777619U + 1;
  return hash;
}

void *mapGuarded(void) {
  /* QEMU faults on the inactive lanes of an x86 masked load; no CPU does. */
  int guard = getenv("WEFT_TEST_READABLE_GUARDS") ? PROT_READ : PROT_NONE;
  unsigned char *start = mmap(NULL, GuardedBytes + 2 * GuardBytes, guard,
                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED ||
      mprotect(start + GuardBytes, GuardedBytes, PROT_READ | PROT_WRITE))
    fail("cannot map memory");
  return start + GuardBytes;
}

static bool isNan(const void *value, size_t size) {
  return size == sizeof(float) ? isnan(*(const float *)value)
                               : isnan(*(const double *)value);
}

void record(enum Kind kind, const void *value, size_t size) {
  /* The sign and payload of a NaN are not part of the result. */
  if (kind == KindFloat && isNan(value, size))
    current.hash = hashBytes(current.hash, "NaN", 3);
  else
    current.hash = hashBytes(current.hash, value, size);
}

static void fillWithBits(unsigned char *data, size_t bytes) {
  for (size_t i = 0; i < bytes; i++)
    data[i] = nextRandom() >> 24;
}

/* Places an array against one guard page, with a margin on its other side. */
static unsigned char *place(enum Kind kind, size_t size, size_t count) {
  if (current.arrayCount == MaxArrays ||
      count > (GuardedBytes - MarginBytes) / size)
    fail("too many arrays in this round, or one too large");
  struct Array *array = &current.arrays[current.arrayCount++];
  unsigned char *room = array->room ? array->room : mapGuarded();
  size_t bytes = size * count;
  unsigned char *data =
      current.guardsStart ? room : room + GuardedBytes - bytes;
  unsigned char *margin =
      current.guardsStart ? data + bytes : data - MarginBytes;
  *array = (struct Array){room, data, margin, kind, size, count};
  fillWithBits(margin, MarginBytes);
  return data;
}

void *newArrayIn(enum Kind kind, size_t size, size_t count, double low,
                 double high) {
  unsigned char *data = place(kind, size, count);
  for (size_t i = 0; i < count; i++) {
    double fraction = nextRandom() / 0x1p32;
    if (kind != KindFloat) {
      int64_t value = (int64_t)low + (int64_t)(fraction * (high - low + 1));
      memcpy(data + i * size, &value,
             size); /* All targets are little-endian. */
    } else if (size == sizeof(float)) {
      ((float *)data)[i] = low + fraction * (high - low);
    } else {
      ((double *)data)[i] = low + fraction * (high - low);
    }
  }
  return data;
}

void *newArray(enum Kind kind, size_t size, size_t count) {
  switch (kind) {
  case KindBool:
    return newArrayIn(kind, size, count, 0, 1);
  case KindSigned:
    return newArrayIn(kind, size, count, -1000, 1000);
  case KindFloat:
    return newArrayIn(kind, size, count, -100, 100);
  case KindBits:
    break;
  }
  unsigned char *data = place(kind, size, count);
  fillWithBits(data, size * count);
  return data;
}

static void reportSignal(int number) { fail(strsignal(number)); }

static void beginRound(int line, int length, const char *detail, int value) {
  if (!current.name[0]) {
    signal(SIGSEGV, reportSignal);
    signal(SIGFPE, reportSignal);
  }
  snprintf(current.name, sizeof current.name, "line %d, length %d, %s %d", line,
           length, detail, value);
}

static void endRound(void) {
  for (int i = 0; i < current.arrayCount; i++) {
    const struct Array *array = &current.arrays[i];
    for (size_t j = 0; j < array->count; j++)
      record(array->kind, array->data + j * array->size, array->size);
    record(KindBits, array->margin, MarginBytes);
  }
  printf("%s: %08x\n", current.name, current.hash);
  current.hash = 0;
  current.arrayCount = 0;
}

/* The first of some rising numbers that exceeds `value`, or INT32_MAX. */
static int firstAbove(const int *numbers, int value) {
  while (*numbers <= value)
    numbers++;
  return *numbers;
}

bool nextLength(int line, int *length, int limit) {
  static const int longLengths[] = {1023, 1024, 1025, 2048, 2100, INT32_MAX};
  if (*length >= 0)
    endRound();
  current.guardsStart = *length >= 0 && !current.guardsStart;
  if (!current.guardsStart)
    *length = *length < 530 ? *length + 1 : firstAbove(longLengths, *length);
  beginRound(line, *length, "guard page at start", current.guardsStart);
  return *length <= limit;
}

bool nextOverlap(int line, int *length, int *lag) {
  static const int lengths[] = {1, 7, 16, 67, 300, 1100, INT32_MAX};
  static const int lags[] = {
      -MaxLag, -256, -255, -129, -128, -127, -65, -64, -63, -33, -32,   -31,
      -17,     -16,  -15,  -9,   -8,   -7,   -5,  -4,  -3,  -2,  -1,    0,
      1,       2,    3,    4,    5,    7,    8,   9,   15,  16,  17,    31,
      32,      33,   63,   64,   65,   127,  128, 129, 255, 256, MaxLag};
  if (*length >= 0)
    endRound();
  if (*length < 0 || *lag == MaxLag) {
    *length = firstAbove(lengths, *length);
    *lag = -MaxLag;
  } else {
    *lag = firstAbove(lags, *lag);
  }
  beginRound(line, *length, "lag", *lag);
  return *length != INT32_MAX;
}
