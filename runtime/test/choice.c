// WEFT_CPU caps the choice, which is made once, even from a constructor. The
// runtime links with libc alone.

// RUN: clang -I%root -c %s -o %t.o
// RUN: clang -fPIC -c %root/runtime/x86_64.bc -o %t.runtime.o
// RUN: clang %t.o %t.runtime.o -nodefaultlibs -lc -o %t
// RUN: env WEFT_CPU=x86-64 %t 2>&1 | FileCheck %s
// RUN: env WEFT_CPU=%%s-sve %t 2>&1 | FileCheck %s --check-prefixes=UNKNOWN,CHECK

// RUN: clang %t.o %t.runtime.o -static -o %t.static
// RUN: env WEFT_CPU=x86-64 %t.static 2>&1 | FileCheck %s

// An empty value is no value.
// RUN: %t > %t.unset 2>&1
// RUN: env WEFT_CPU= %t 2>&1 | diff - %t.unset

// A shared library keeps the runtime to itself.
// RUN: clang -shared %t.runtime.o -o %t.so
// RUN: llvm-nm --dynamic %t.so | FileCheck %s --check-prefix=SHARED --implicit-check-not=weft
// SHARED: U getenv

#include "runtime/include/weft_cpu.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

// UNKNOWN: weft: unknown variant '%s-sve' in WEFT_CPU; using x86-64{{$}}
// CHECK-NOT: weft:
// CHECK: first x86-64, errno 42
// CHECK-NEXT: later x86-64{{$}}
// CHECK-NOT: weft:
__attribute__((constructor)) static void first(void) {
  errno = 42;
  const char *variant = weft_cpu_variant();
  printf("first %s, errno %d\n", variant, errno);
}

int main(void) {
  setenv("WEFT_CPU", "x86-64-v3", 1);
  printf("later %s\n", weft_cpu_variant());
}
