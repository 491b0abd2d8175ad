// The macros with which a kernel's file makes its inputs and calls the kernel.
//
// Only the runner is compiled with this header, so the compilers under
// comparison see neither the inputs nor the arguments of the call.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/// Begins the set-up of `kernel`, which runs before each sample. In its body,
/// `n` is one of the three sizes and `kernel` names the build being measured.
#define SETUP(kernel, shortSize, cacheSize, memorySize)                        \
  static void setUp(__typeof__(kernel) *kernel, int n);                        \
  static void setUpErased(void *build, int n) { setUp(build, n); }             \
  __attribute__((constructor)) static void registerSetUp(void) {               \
    weftRegister(#kernel, setUpErased, shortSize, cacheSize, memorySize);      \
  }                                                                            \
  static void setUp(__typeof__(kernel) *kernel, int n)

/// A buffer of `count` values, uniform from `low` to `high` inclusive. Every
/// sample gets the same address and contents, and the buffer is checked.
#define RANDOM(count, type, low, high)                                         \
  ((type *)weftBuffer(                                                         \
      count, sizeof(type),                                                     \
      _Generic((type)0, float: true, double: true, default: false), low,       \
      high))

#define ZEROS(count, type) RANDOM(count, type, 0, 0)

/// Precedes the one statement that is timed.
#define REPEAT                                                                 \
  for (long calls = weftStartTiming(); calls > 0 || weftStopTiming(); --calls)

#ifdef __cplusplus
extern "C" {
#endif

void weftRegister(const char *kernel, void (*setUp)(void *build, int n),
                  int shortSize, int cacheSize, int memorySize);
void *weftBuffer(size_t count, size_t width, bool isReal, double low,
                 double high);
/// Returns the number of calls to make.
long weftStartTiming(void);
/// Returns false.
bool weftStopTiming(void);

#ifdef __cplusplus
}
#endif
