// Many threads make the first call at once, under ThreadSanitizer. They agree,
// and only one of them reports a bad WEFT_CPU.

// RUN: clang -fsanitize=thread -O1 -I%root -std=c++20 -fno-exceptions -c %root/runtime/Runtime.cpp -o %t.o
// RUN: clang -fsanitize=thread -O1 -I%root %s %t.o -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not={{.}}
// RUN: env WEFT_CPU=none %t 2>&1 | FileCheck %s --check-prefixes=UNKNOWN,CHECK --implicit-check-not={{.}}

// UNKNOWN: weft: unknown variant 'none' in WEFT_CPU; using x86-64
// CHECK: 32 threads agree

#include "runtime/include/weft_cpu.h"

#include <pthread.h>
#include <stdio.h>

enum { Threads = 32 };
static pthread_barrier_t start;

static void *ask(void *unused) {
  pthread_barrier_wait(&start);
  return (void *)weft_cpu_variant();
}

int main(void) {
  pthread_t threads[Threads];
  pthread_barrier_init(&start, NULL, Threads);
  for (int i = 0; i < Threads; i++)
    pthread_create(&threads[i], NULL, ask, NULL);
  void *answers[Threads];
  for (int i = 0; i < Threads; i++)
    pthread_join(threads[i], &answers[i]);
  int agreeing = 0;
  for (int i = 0; i < Threads; i++)
    agreeing += answers[i] == weft_cpu_variant();
  printf("%d threads agree\n", agreeing);
}
