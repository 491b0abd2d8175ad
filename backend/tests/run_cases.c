// Runs the kernels of cases.py beside guard pages, against scalar models.
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { Slot = 32768, MaskSlot = 16, Arena = 1 << 20 };
enum { Rounds = 24, Margin = 256 };
enum { DataMask = 1, PrefixMask = 2 };

typedef void Kernel(void *memory, void *in, void *out, int64_t count,
                    int64_t stride);
typedef struct {
  const char *name;
  Kernel *kernel;
  int size, isFloat, lanes, maskKind;
  void (*model)(int, int, int);
  int parameters[3];
} Case;

/// Only scalable cases define it.
__attribute__((weak)) int64_t vscale(void);

static _Alignas(64) uint8_t in[MaskSlot + 1][Slot], out[MaskSlot][Slot];
static uint8_t *arena, expected[Arena];
static const Case *current;
static int roundNumber, size, lanes;
static int64_t count;
static bool active[Slot];
/// The byte offset of each lane's record.
static int64_t offsets[Slot];

static void check(bool condition, const char *problem) {
  if (condition)
    return;
  fprintf(stderr, "%s, round %d: %s\n", current->name, roundNumber, problem);
  _Exit(1);
}

static void onTrap(int number) { check(false, strsignal(number)); }

static uint64_t randomBits(void) {
  static uint64_t state = 88172645463325252;
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

static uint64_t get(const uint8_t *array, int64_t index, int bytes) {
  uint64_t value = 0;
  for (int byte = 0; byte < bytes; ++byte)
    value |= (uint64_t)array[index * bytes + byte] << 8 * byte;
  return value;
}

static void put(uint8_t *array, int64_t index, int bytes, uint64_t value) {
  for (int byte = 0; byte < bytes; ++byte)
    array[index * bytes + byte] = value >> 8 * byte;
}

static __int128 extend(uint64_t value, bool isSigned) {
  int unused = 64 - 8 * size;
  return isSigned ? (__int128)((int64_t)(value << unused) >> unused)
                  : (__int128)(value << unused >> unused);
}

static __int128 input(int slot, int lane, bool isSigned) {
  return extend(get(in[slot], lane, size), isSigned);
}

static void expect(int slot, int lane, uint64_t value) {
  check(get(out[slot], lane, size) == extend(value, false), "wrong lane");
}

/// Random lanes, a quarter of them near 0 or near where the sign changes.
static void fill(int slots) {
  for (int slot = 0; slot < slots; ++slot)
    for (int lane = 0; lane < lanes; ++lane) {
      uint64_t edge =
          (randomBits() % 2 << (8 * size - 1)) + randomBits() % 5 - 2;
      put(in[slot], lane, size, randomBits() % 4 ? randomBits() : edge);
    }
}

static void drawMask(void) {
  const int64_t counts[] = {lanes, 0, 1, lanes - 1, -5, lanes + 3, 1L << 40};
  const unsigned eighths[] = {8, 4, 0, 1, 7};
  count = roundNumber < 14 ? counts[roundNumber / 2]
                           : (int64_t)(randomBits() % lanes);
  for (int lane = 0; lane < lanes; ++lane) {
    bool flag = randomBits() % 8 < eighths[roundNumber % 5];
    put(in[MaskSlot], lane, size, flag);
    active[lane] = (flag || !(current->maskKind & DataMask)) &&
                   (lane < count || !(current->maskKind & PrefixMask));
  }
}

static void run(void *memory, int64_t stride) {
  current->kernel(memory, in, out, count, stride);
}

//===-- Memory ------------------------------------------------------------===//

/// Where the kernel's address is, and the part of the arena that is watched.
typedef struct {
  int64_t base, first, end;
} Window;

/// Puts the bytes from `low` to `high` against one guard page or the other.
static Window place(int64_t low, int64_t high) {
  int64_t start = roundNumber % 2 ? 0 : Arena - (high - low);
  Window window = {start - low, start ? start - Margin : 0,
                   start ? Arena : high - low + Margin};
  for (int64_t byte = window.first; byte < window.end; ++byte)
    arena[byte] = expected[byte] = randomBits();
  return window;
}

static Window placeRecords(int members) {
  int64_t low = INT64_MAX, high = INT64_MIN;
  for (int lane = 0; lane < lanes; ++lane) {
    int64_t end = offsets[lane] + members * size;
    low = active[lane] && offsets[lane] < low ? offsets[lane] : low;
    high = active[lane] && end > high ? end : high;
  }
  return low < high ? place(low, high) : place(0, 0);
}

static void checkLoads(Window window, int members, int64_t stride) {
  run(arena + window.base, stride);
  for (int lane = 0; lane < lanes; ++lane)
    for (int member = 0; member < members; ++member)
      expect(member, lane,
             active[lane]
                 ? get(arena + window.base + offsets[lane], member, size)
                 : 0);
}

static void checkStores(int members, int64_t stride) {
  Window window = placeRecords(members);
  for (int lane = 0; lane < lanes; ++lane)
    for (int member = 0; member < members && active[lane]; ++member)
      put(expected + window.base + offsets[lane], member, size,
          input(member, lane, false));
  run(arena + window.base, stride);
  check(!memcmp(arena + window.first, expected + window.first,
                window.end - window.first),
        "wrong memory");
}

static int64_t spaceRecords(int members, int factor) {
  if (!factor)
    factor = (members + roundNumber % 4) * (roundNumber % 3 ? 1 : -1);
  for (int lane = 0; lane < lanes; ++lane)
    offsets[lane] = (int64_t)lane * factor * size;
  return factor * size;
}

static void loadGroup(int members, int factor, int) {
  int64_t stride = spaceRecords(members, factor);
  checkLoads(placeRecords(members), members, stride);
}

static void storeGroup(int members, int factor, int) {
  fill(members);
  checkStores(members, spaceRecords(members, factor));
}

static void drawIndices(int indexSize, int scale, int entries) {
  for (int lane = 0; lane < lanes; ++lane) {
    int64_t index = entries ? randomBits() % entries : randomBits() % 99 - 40;
    put(in[1], lane, indexSize, active[lane] ? (uint64_t)index : randomBits());
    offsets[lane] = index * scale * size;
  }
}

static void gather(int indexSize, int scale, int entries) {
  drawIndices(indexSize, scale, entries);
  checkLoads(entries ? place(0, entries * size) : placeRecords(1), 1, 0);
}

static void scatter(int indexSize, int scale, int) {
  drawIndices(indexSize, scale, 0);
  checkStores(1, 0);
}

static void packActive(void) {
  for (int lane = 0, rank = 0; lane < lanes; rank += active[lane++])
    offsets[lane] = rank * size;
}

static void compressStore(int, int, int) {
  packActive();
  checkStores(1, 0);
}

static void expandLoad(int, int, int) {
  packActive();
  checkLoads(placeRecords(1), 1, 0);
}

static void readableBytes(int, int, int) {
  int64_t distance = roundNumber * roundNumber / 4;
  int64_t at = roundNumber % 2 ? distance : Arena - 1 - distance;
  run(arena + at, 0);
  int64_t up = get(out[0], 0, 8), down = get(out[1], 0, 8);
  check(up >= 16 - at % 16 && at + up <= Arena, "wrong bytes upward");
  check(down > at % 16 && down <= at + 1, "wrong bytes downward");
  check(get(out[2], 0, 8) == (uintptr_t)(arena + at), "wrong address");
}

//===-- Registers ---------------------------------------------------------===//

static void maskQueries(int, int, int) {
  run(NULL, 0);
  uint64_t total = 0, first = lanes, last = 0;
  for (int lane = 0; lane < lanes; ++lane) {
    check(out[4][lane] == active[lane], "wrong mask");
    first = active[lane] && !total ? (uint64_t)lane : first;
    last = active[lane] ? (uint64_t)lane : last;
    total += active[lane];
  }
  check(get(out[0], 0, 8) == (total > 0), "wrong any_lane");
  check(get(out[1], 0, 8) == total, "wrong count_lanes");
  check(get(out[2], 0, 8) == first, "wrong first_lane");
  check(get(out[3], 0, 8) == last || !total, "wrong last_lane");
}

static void moves(int times, int, int) {
  run(NULL, 0);
  for (int lane = 0; lane < lanes; ++lane) {
    expect(0, lane, input(0, lanes - 1 - lane, false));
    expect(1, lane,
           lane ? input(1, lane - 1, false) : input(0, lanes - 1, false));
    for (int copy = 0; copy < times; ++copy)
      expect(2, lane * times + copy, input(0, lane, false));
  }
}

static uint64_t combine(int kind, uint64_t a, uint64_t b) {
  const uint64_t results[] = {
      a + b,         a * b, extend(a, true) < extend(b, true) ? a : b,
      a > b ? a : b, a ^ b, a & b};
  return results[kind];
}

/// Small integers add up exactly as floats, in any order.
static uint64_t encode(uint64_t value) {
  if (!current->isFloat)
    return value;
  float single = value;
  double twice = value;
  return get(size == 4 ? (uint8_t *)&single : (uint8_t *)&twice, 0, size);
}

static void scan(int kind, int, int) {
  static uint64_t values[Slot];
  for (int lane = 0; lane < lanes; ++lane) {
    // Odd factors keep a product from reaching 0.
    values[lane] = current->isFloat
                       ? randomBits() % 100
                       : (uint64_t)input(0, lane, false) | (kind == 1);
    put(in[0], lane, size, encode(values[lane]));
  }
  run(NULL, 0);
  uint64_t running = 0, total = 0;
  for (int lane = 0; lane < lanes; ++lane) {
    bool restarts = !lane || (current->maskKind && active[lane]);
    running = restarts ? values[lane] : combine(kind, running, values[lane]);
    total = lane ? combine(kind, total, values[lane]) : values[lane];
    expect(0, lane, encode(running));
  }
  expect(1, 0, encode(total));
}

static void dot(int lhsSigned, int rhsSigned, int isDistance) {
  run(NULL, 0);
  uint32_t missing = 0;
  for (int lane = 0; lane < lanes; ++lane) {
    int64_t a = input(0, lane, lhsSigned), b = input(1, lane, rhsSigned);
    missing += isDistance ? llabs(a - b) : a * b;
  }
  for (int lane = 0; lane < lanes * size / 4; ++lane)
    missing += get(in[2], lane, 4) - get(out[0], lane, 4);
  check(missing == 0, "wrong total");
}

static __int128 saturate(__int128 value, bool isSigned) {
  __int128 high = ((__int128)1 << (8 * size - isSigned)) - 1;
  __int128 low = isSigned ? -high - 1 : 0;
  return value < low ? low : value > high ? high : value;
}

static void idiom(int kind, int isSigned, int) {
  run(NULL, 0);
  for (int lane = 0; lane < lanes; ++lane) {
    __int128 a = input(0, lane, isSigned), b = input(1, lane, isSigned);
    const uint64_t results[] = {saturate(a + b, isSigned),
                                saturate(a - b, isSigned),
                                (a + b + 1) >> 1,
                                (a + b) >> 1,
                                (unsigned __int128)a * b >> 8 * size,
                                a > b ? a - b : b - a};
    expect(0, lane, results[kind]);
  }
}

static void divide(int isRemainder, int isSigned, int) {
  for (int lane = 0; lane < lanes; ++lane) {
    __int128 divisor = input(1, lane, isSigned) >> randomBits() % (8 * size);
    put(in[1], lane, size, divisor == 0 || divisor == -1 ? 1 : divisor);
  }
  run(NULL, 0);
  for (int lane = 0; lane < lanes; ++lane) {
    __int128 a = input(0, lane, isSigned), b = input(1, lane, isSigned);
    expect(0, lane, isRemainder ? a % b : a / b);
  }
}

#define CASE(name, ...) Kernel name;
#include "cases.inc"
#undef CASE

static const Case cases[] = {
#define CASE(name, size, isFloat, lanes, mask, model, ...)                     \
  {#name, name, size, isFloat, lanes, mask, model, {__VA_ARGS__}},
#include "cases.inc"
};

int main(void) {
  signal(SIGSEGV, onTrap);
  arena = mmap(NULL, 3 * Arena, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (arena == MAP_FAILED ||
      mprotect(arena += Arena, Arena, PROT_READ | PROT_WRITE))
    return perror("mmap"), 1;
  for (current = cases; current < cases + sizeof cases / sizeof *cases;
       ++current) {
    size = current->size;
    lanes = current->lanes * (vscale ? vscale() : 1);
    for (roundNumber = 0; roundNumber < Rounds; ++roundNumber) {
      const int *parameters = current->parameters;
      fill(3);
      drawMask();
      current->model(parameters[0], parameters[1], parameters[2]);
    }
  }
  return 0;
}
