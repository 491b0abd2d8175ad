// The embedded bitcode finds the variant and the features of emulated CPUs.

// DEFINE: %{cross} = --sysroot=%emulators --gcc-toolchain=%emulators/usr -static -fuse-ld=lld
// DEFINE: %{build} = clang -I%root -Wno-override-module %s -o %t
// DEFINE: %{qemu} = %emulators/usr/bin/qemu
// DEFINE: %{expect} = FileCheck %s --match-full-lines -DOUT

// RUN: %{build} %root/runtime/x86_64.bc
// RUN: %{qemu}-x86_64-static -cpu Nehalem %t | %{expect}="x86-64:"
// RUN: %{qemu}-x86_64-static -cpu Haswell %t | %{expect}="x86-64-v3: avx2"
// RUN: %{qemu}-x86_64-static -cpu Haswell,-xsave %t | %{expect}="x86-64:"
// RUN: env WEFT_CPU=x86-64-v4 %{qemu}-x86_64-static -cpu Haswell %t | %{expect}="x86-64-v3: avx2"

// RUN: %{build} --target=aarch64-linux-gnu %{cross} %root/runtime/aarch64.bc
// RUN: %{qemu}-aarch64-static -cpu cortex-a72 %t | %{expect}="neon:"
// RUN: %{qemu}-aarch64-static -cpu a64fx %t | %{expect}="sve: sve"
// RUN: %{qemu}-aarch64-static -cpu max %t | %{expect}="sve2: sve sve2"
// RUN: env WEFT_CPU=neon %{qemu}-aarch64-static -cpu max %t | %{expect}="neon: sve sve2"

// RUN: %{build} --target=riscv64-linux-gnu %{cross} %root/runtime/riscv64.bc
// RUN: %{qemu}-riscv64-static -cpu rv64 %t | %{expect}="rv64gc:"
// RUN: %{qemu}-riscv64-static -cpu rv64,v=true,vext_spec=v1.0 %t | %{expect}="rv64gcv: v"

// CHECK: [[OUT]]

#include "runtime/include/weft_cpu.h"

#include <stdio.h>

int main(void) {
  const char *features[] = {"avx2", "avx512f", "sve", "sve2", "v", NULL};
  printf("%s:", weft_cpu_variant());
  for (const char **feature = features; *feature; feature++)
    if (weft_cpu_has(*feature))
      printf(" %s", *feature);
  printf("\n");
}
