// weft_cpu.h works with no kernel, at any level of optimization.
//
// RUN: weft %s -o %t && env WEFT_CPU=x86-64 %t | FileCheck %s
// RUN: weft -O2 %s %S/Inputs/add.c -o %t && env WEFT_CPU=x86-64 %t | FileCheck %s
// CHECK: x86-64 agrees

#include <stdio.h>
#include <weft_cpu.h>

int main(void) {
  int agrees = !weft_cpu_has("avx2") == !__builtin_cpu_supports("avx2");
  printf("%s %s\n", weft_cpu_variant(), agrees ? "agrees" : "differs");
}
