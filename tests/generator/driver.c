/* Runs each generated kernel beside its reference, on many drawn arguments.

   The reference traps on undefined behaviour, which discards the round, and
   reports each load and store. The bytes that it touches, and no more, are then
   laid against a guard page for the kernel under test. */

#include "tests/generator/case.h"

#include <errno.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern const struct Case references[], subjects[];
extern char __executable_start[], _end[];

enum {
  Rounds = 48,
  PoolBytes = GuardedBytes / MaxArrays,
  Reach = 200000, /* From a pool's origin. */
  MarginBytes = 256,
  Marker = 0xa5,
  AccessBudget = 1500000,
  HangSeconds = 30,
};

enum Style { Tiny, Small, Sparse, Rising, Corners, AnyBits, StyleCount };

/* Memory that holds one array, or several that overlap. */
static struct Pool {
  struct Shape shape;
  enum Style style;
  long low, high; /* The bytes touched, from the origin. */
  unsigned char *room, *origin;
} pools[MaxArrays];

static unsigned char *arena, *initial, *stackTop;
static uint64_t state;
static long budget;
static sigjmp_buf escape;

static uint64_t draw(void) {
  uint64_t z = state += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 31) * 0xd6e8feb86659fd93;
  return z ^ z >> 32;
}

static long below(long limit) { return draw() % limit; }

#define ONE_OF(T, ...)                                                         \
  ((T[]){__VA_ARGS__})[below(sizeof((T[]){__VA_ARGS__}) / sizeof(T))]

static int64_t drawInteger(enum Style style, int size, long position) {
  uint64_t sign = 1ULL << (8 * size - 1);
  switch (style) {
  case Tiny:
    return below(4);
  case Small:
    return below(201) - 100;
  case Sparse:
    return below(40) ? 2 : below(9) - 1;
  case Rising:
    return position / 2 + below(3);
  case Corners:
    return ONE_OF(uint64_t, 0, sign, sign / 2, 256) + below(3) - 1;
  default:
    return draw();
  }
}

static double drawReal(enum Style style, long position) {
  if (style == AnyBits)
    return ldexp(below(1L << 40) - (1L << 39), below(40) - 50);
  if (style == Corners && below(4) == 0)
    return ONE_OF(double, NAN, INFINITY, -INFINITY, 1e-42, -5e-324, 3e38);
  if (style == Corners)
    return ONE_OF(double, 0.0, -0.0, 0.0, -0.0, 1, -1, 0.5, 2.5);
  return drawInteger(style, 4, position) * (style == Small ? 0.1 : 1);
}

static long originOf(const struct Pool *pool) {
  return (pool - pools) * PoolBytes + PoolBytes / 2;
}

/* Gives values to some bytes of a pool, and remembers them. */
static void fill(const struct Pool *pool, long from, long to) {
  int size = pool->shape.size;
  for (long at = from; at < to; at += size) {
    union {
      int64_t integer;
      float narrow;
      double wide;
    } value;
    if (!pool->shape.isReal)
      value.integer = drawInteger(pool->style, size, at / size);
    else if (size == sizeof(float))
      value.narrow = drawReal(pool->style, at / size);
    else
      value.wide = drawReal(pool->style, at / size);
    memcpy(arena + originOf(pool) + at, &value, size);
    memcpy(initial + originOf(pool) + at, &value, size);
  }
}

static bool isVariable(const unsigned char *address) {
  return (address < stackTop && address > stackTop - 65536) ||
         ((char *)address >= __executable_start && (char *)address < _end);
}

/* Grows a pool to hold an access of the reference, by whole elements. */
static void touch(const unsigned char *address, int size) {
  if (--budget < 0)
    siglongjmp(escape, 1);
  if (isVariable(address))
    return;
  if ((uintptr_t)address - (uintptr_t)arena >= GuardedBytes)
    siglongjmp(escape, 1);
  struct Pool *pool = &pools[(address - arena) / PoolBytes];
  long at = address - arena - originOf(pool);
  if (at >= pool->low && at + size <= pool->high)
    return;
  if (labs(at) > Reach || !pool->shape.size)
    siglongjmp(escape, 1);
  long unit = pool->shape.size * pool->shape.members;
  long low = at - (at % unit + unit) % unit;
  long high = low + (at + size - low + unit - 1) / unit * unit;
  if (pool->low == pool->high)
    pool->low = pool->high = low;
  fill(pool, low, pool->low);
  fill(pool, pool->high, high);
  pool->low = low < pool->low ? low : pool->low;
  pool->high = high > pool->high ? high : pool->high;
}

#define TRACE(size)                                                            \
  void __sanitizer_cov_load##size(void *address) { touch(address, size); }     \
  void __sanitizer_cov_store##size(void *address) { touch(address, size); }
TRACE(1)
TRACE(2)
TRACE(4)
TRACE(8)
TRACE(16)

static long drawExtent(int depth) {
  if (below(8) == 0)
    return below(5) - (below(4) == 0);
  if (below(4) == 0)
    return (4 << below(depth == 1 ? 7 : 6 - depth)) + below(3) - 1;
  return below(depth == 1 ? ONE_OF(int, 40, 150, 300, 700) : depth == 2 ? 70 : 36);
}

static struct Round drawScalars(int depth) {
  struct Round round = {0};
  round.n = drawExtent(depth);
  round.m = drawExtent(depth);
  round.l = drawExtent(depth);
  /* One long side of a nest crosses the borders of tiles and strips. */
  if (depth > 1 && below(8) == 0)
    *ONE_OF(long *, &round.n, &round.m, &round.l) = 60 + below(240);
  long widest = round.n > round.m ? round.n : round.m;
  if (depth > 2 && round.l > widest)
    widest = round.l;
  round.ld = ONE_OF(long, widest, widest + 2, widest + 40, 72, 72, round.m,
                    round.m + 1, round.m - 1, round.n, -widest, 1, 3);
  round.s = ONE_OF(long, 1, 1, 1, 1, 2, 3, -1, -2, 0);
  round.o = ONE_OF(long, 0, 1, 2, -1, below(70), -below(70), 250);
  round.p = drawInteger(below(StyleCount), 1 << below(4), 0);
  round.q = drawInteger(below(Corners), 4, 0);
  round.x = drawReal(below(StyleCount), 0);
  round.y = drawReal(below(Corners), 0);
  return round;
}

/* Where an array lies: in which pool, and how far from its origin. */
struct Place {
  struct Pool *pool;
  long offset;
};

/* Whether C lets `guest` point into an array of `host`. The bytes of a real
   stay hidden, since those of a NaN are unspecified. */
static bool mayAlias(struct Shape host, struct Shape guest) {
  return host.isReal == guest.isReal &&
         (host.size == guest.size ||
          (!host.isReal && guest.size == 1 && guest.members == 1));
}

static void drawPlaces(const struct Case *test, const struct Round *round,
                       struct Place *places) {
  bool overlaps = !test->isRestrict && below(5) < 2;
  enum Style common = below(StyleCount);
  for (int i = 0; i < MaxArrays; i++) {
    struct Shape shape = test->shapes[i];
    pools[i].shape = shape;
    pools[i].style = below(3) ? common : below(StyleCount);
    pools[i].low = pools[i].high = 0;
    places[i] = (struct Place){&pools[i], 0};
    for (int tries = 0; overlaps && i > 0 && tries < 2; tries++) {
      struct Place host = places[below(i)];
      long lag = ONE_OF(long, 0, 0, 1, 1, 2, 3, below(20), (4 << below(6)) - below(2),
                        round->n - below(2), round->ld, round->ld + 1);
      long offset = host.offset + (below(2) ? lag : -lag) * shape.size;
      if (shape.size && mayAlias(host.pool->shape, shape) &&
          offset % shape.size == 0 &&
          (shape.members == 1 || host.pool->shape.members == shape.members))
        places[i] = (struct Place){host.pool, shape.members == 1 ? offset : 0};
    }
  }
}

struct Outcome {
  long returned;
  int error;
  struct Results results;
};

/* Returns false if the call ends with a signal or breaks the probe's rules. */
static bool call(const struct Case *test, struct Round round,
                 const struct Place *places, struct Outcome *outcome) {
  for (int i = 0; i < test->arrayCount; i++)
    round.arrays[i] = places[i].pool->origin + places[i].offset;
  memset(outcome, 0, sizeof *outcome);
  if (sigsetjmp(escape, 0))
    return false;
  errno = 0;
  outcome->returned = test->call(&round, &outcome->results);
  outcome->error = errno;
  return true;
}

static bool callReference(const struct Case *test, struct Round round,
                          const struct Place *places, struct Outcome *outcome) {
  for (struct Pool *pool = pools; pool < pools + MaxArrays; pool++)
    pool->origin = arena + originOf(pool);
  budget = AccessBudget;
  touch(pools->origin, sizeof(struct Header));
  int extents[] = {round.n, round.m, round.l};
  memcpy(arena + originOf(pools), extents, sizeof extents);
  memcpy(initial + originOf(pools), extents, sizeof extents);
  return call(test, round, places, outcome);
}

/* Copies what the reference found in a pool next to one of two guard pages. */
static void layOut(struct Pool *pool) {
  long bytes = pool->high - pool->low;
  long gap = below(4) ? 0 : below(16) * pool->shape.size;
  unsigned char *data =
      below(3) ? pool->room + GuardedBytes - gap - bytes : pool->room + gap;
  for (long i = -MarginBytes; i < bytes + MarginBytes; i += i == -1 ? bytes + 1 : 1)
    if (data + i >= pool->room && data + i < pool->room + GuardedBytes)
      data[i] = Marker;
  memcpy(data, initial + originOf(pool) + pool->low, bytes);
  pool->origin = data - pool->low;
}

static bool isNan(const void *value, int size) {
  return size == sizeof(float) ? isnan(*(const float *)value)
                               : isnan(*(const double *)value);
}

static bool isSame(const void *a, const void *b, int size, bool isReal) {
  return !memcmp(a, b, size) || (isReal && isNan(a, size) && isNan(b, size));
}

static char problem[100];
#define PROBLEM(...) (snprintf(problem, sizeof problem, __VA_ARGS__), problem)

static const char *comparePool(const struct Pool *pool) {
  int size = pool->shape.size;
  char name = pool == pools ? 'h' : 'a' + (pool - pools) - 1;
  for (long at = pool->low; at < pool->high; at += size)
    if (!isSame(pool->origin + at, arena + originOf(pool) + at, size,
                pool->shape.isReal))
      return PROBLEM("%c[%ld] differs", name, at / size);
  for (long i = 0; i < MarginBytes; i++)
    for (int side = 0; side < 2; side++) {
      unsigned char *byte = pool->origin + (side ? pool->high + i : pool->low - 1 - i);
      if (byte >= pool->room && byte < pool->room + GuardedBytes && *byte != Marker)
        return PROBLEM("a byte beside %c is written", name);
    }
  return NULL;
}

static const char *compare(const struct Outcome *want,
                           const struct Outcome *got) {
  if (want->returned != got->returned || want->error != got->error)
    return "the returned value or errno differs";
  for (int i = 0; i < MaxResults; i++)
    if (want->results.integers[i] != got->results.integers[i] ||
        !isSame(&want->results.reals[i], &got->results.reals[i], 8, true))
      return PROBLEM("result %d differs", i);
  for (struct Pool *pool = pools; pool < pools + MaxArrays; pool++)
    if (comparePool(pool))
      return problem;
  return NULL;
}

static volatile int lastSignal;

static void onSignal(int number) {
  lastSignal = number;
  siglongjmp(escape, 1);
}

/* Prints the seed, and then `ok` and the number of defined rounds, or a fault. */
static void check(const struct Case *reference, const struct Case *subject) {
  int defined = 0;
  printf("%llu ", (unsigned long long)subject->seed);
  for (int i = 0; i < Rounds; i++) {
    state = subject->seed * 1000003 + i;
    struct Round round = drawScalars(subject->depth);
    struct Place places[MaxArrays];
    drawPlaces(subject, &round, places);
    struct Outcome want, got;
    alarm(HangSeconds);
    if (!callReference(reference, round, places, &want))
      continue;
    defined++;
    for (struct Pool *pool = pools; pool < pools + MaxArrays; pool++)
      layOut(pool);
    const char *fault = call(subject, round, places, &got)
                            ? compare(&want, &got)
                            : strsignal(lastSignal);
    if (!fault)
      continue;
    printf("%s: n=%ld m=%ld l=%ld ld=%ld s=%ld o=%ld p=%lld q=%lld x=%g y=%g", fault,
           round.n, round.m, round.l, round.ld, round.s, round.o,
           (long long)round.p, (long long)round.q, round.x, round.y);
    for (int j = 1; j < subject->arrayCount; j++)
      if (places[j].pool != &pools[j])
        printf(" %c=%c%+ldB", 'a' + j - 1, "habcdefg"[places[j].pool - pools],
               places[j].offset);
    puts("");
    return;
  }
  printf("ok %d\n", defined);
}

int main(void) {
  stackTop = __builtin_frame_address(0);
  arena = mapGuarded();
  initial = mapGuarded();
  for (int i = 0; i < MaxArrays; i++)
    pools[i].room = mapGuarded();
  struct sigaction action = {.sa_handler = onSignal, .sa_flags = SA_NODEFER};
  const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGALRM};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
    sigaction(signals[i], &action, NULL);
  /* A process each, so that neither a stray store nor QEMU ends them all. */
  for (int i = 0; subjects[i].call; i++) {
    if (fork() == 0) {
      check(&references[i], &subjects[i]);
      return 0;
    }
    int status;
    wait(&status);
    if (status != 0)
      dprintf(STDOUT_FILENO, "%llu died\n", (unsigned long long)subjects[i].seed);
  }
}
