// Calls one kernel once, and prints a hash of its buffers. QEMU's log shows
// what runs between the two timing functions.
#include "benchmarks/runner/Setup.h"

#include <stdio.h>
#include <sys/mman.h>

// The linker puts this section where QEMU does not log.
#define UNLOGGED __attribute__((noinline, section(".unlogged")))

/// The linker gives the kernel this name too.
extern char weftKernel[];

static void (*registered)(void *build, int n);
static int size;

static struct Buffer {
  struct Buffer *previous;
  size_t bytes;
  _Alignas(64) unsigned char data[];
} *last;

void weftRegister(const char *kernel, void (*setUp)(void *build, int n),
                  int shortSize, int cacheSize, int memorySize) {
  registered = setUp;
  // Logging is slow, so this is a quarter of the in-cache size, made even.
  size = cacheSize / 4 > shortSize ? (cacheSize / 4 + 1) & ~1 : shortSize;
}

UNLOGGED void *weftBuffer(size_t count, size_t width, bool isReal, double low,
                          double high) {
  size_t bytes = count * width;
  // Buffers may hold pointers, so they lie at the same place in every build.
  static char *place = (char *)0x40000000;
  size_t mapped = ((sizeof(struct Buffer) + bytes) | 0xffff) + 1;
  struct Buffer *buffer = mmap(place, mapped, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
  place += mapped;
  *buffer = (struct Buffer){last, bytes};
  last = buffer;
  static uint64_t state;
  for (size_t i = 0; i < count; i++) {
    state = state * 6364136223846793005 + 1442695040888963407;
    double share = (state >> 11) * 0x1p-53;
    if (isReal && width == sizeof(float))
      ((float *)buffer->data)[i] = low + share * (high - low);
    else if (isReal)
      ((double *)buffer->data)[i] = low + share * (high - low);
    else
      for (uint64_t value = (int64_t)low + (uint64_t)(share * (high - low + 1)),
                    byte = 0;
           byte < width; byte++)
        buffer->data[i * width + byte] = value >> 8 * byte;
  }
  return buffer->data;
}

long weftStartTiming(void) { return 1; }
bool weftStopTiming(void) { return false; }

UNLOGGED int main(void) {
  registered(weftKernel, size);
  unsigned long hash = 0;
  for (struct Buffer *buffer = last; buffer; buffer = buffer->previous)
    for (size_t i = 0; i < buffer->bytes; i++)
      hash = hash * 1000003 + buffer->data[i];
  fprintf(stderr, "%lx\n", hash);
}
