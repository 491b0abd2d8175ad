// Reads the description of the machine that the program runs on.
#pragma once

#include "runtime/Machine.h"

#ifdef __x86_64__
#include <cpuid.h>
#else
extern "C" unsigned long getauxval(unsigned long type);
#endif

namespace weft::runtime {

#if defined(__x86_64__)

constexpr Architecture hostArchitecture = Architecture::X86;

static inline Machine readHost() {
  Machine host{hostArchitecture};
  uint32_t *words = host.words;
  uint32_t unused;
  __get_cpuid(1, &unused, &unused, &words[Cpuid1Ecx], &unused);
  __get_cpuid_count(7, 0, &unused, &words[Cpuid7Ebx], &words[Cpuid7Ecx],
                    &unused);
  __get_cpuid(0x80000001, &unused, &unused, &words[CpuidExtendedEcx], &unused);
  // xgetbv traps unless the kernel has turned XSAVE on.
  if (words[Cpuid1Ecx] & bit_OSXSAVE)
    asm volatile("xgetbv" : "=a"(words[Xcr0]), "=d"(unused) : "c"(0));
  return host;
}

#elif defined(__aarch64__)

constexpr Architecture hostArchitecture = Architecture::AArch64;

static inline Machine readHost() {
  constexpr unsigned long atHwcap = 16, atHwcap2 = 26;
  Machine host{hostArchitecture};
  host.words[Hwcap] = getauxval(atHwcap);
  host.words[Hwcap2] = getauxval(atHwcap2);
  return host;
}

#elif defined(__riscv)

constexpr Architecture hostArchitecture = Architecture::RiscV;

/// Calls riscv_hwprobe directly, since only recent libcs wrap it.
static inline uint64_t probeExtensions() {
  constexpr long hwprobe = 258, extensionsKey = 4;
  int64_t keyAndValue[2] = {extensionsKey, 0};
  register long number asm("a7") = hwprobe;
  register long pairsThenResult asm("a0") = reinterpret_cast<long>(keyAndValue);
  register long pairCount asm("a1") = 1;
  register long cpuSetSize asm("a2") = 0;
  register long cpuSet asm("a3") = 0;
  register long flags asm("a4") = 0;
  asm volatile("ecall"
               : "+r"(pairsThenResult)
               : "r"(number), "r"(pairCount), "r"(cpuSetSize), "r"(cpuSet),
                 "r"(flags)
               : "memory");
  return pairsThenResult == 0 ? keyAndValue[1] : 0;
}

/// The 0.7 draft has no "agnostic" policies, and sets the length to zero when
/// asked for them.
static inline bool isVectorRatified() {
  long length;
  asm volatile(".option push\n"
               ".option arch, +v\n"
               "vsetvli %0, zero, e8, m1, ta, ma\n"
               ".option pop"
               : "=r"(length)
               :
               : "vl", "vtype");
  return length != 0;
}

static inline Machine readHost() {
  constexpr unsigned long atHwcap = 16;
  Machine host{hostArchitecture};
  host.words[Hwcap] = getauxval(atHwcap);
  uint32_t extensions = probeExtensions();
  // Without hwprobe, ask the vector unit itself.
  if (!extensions && host.has(usableVector) && isVectorRatified())
    extensions = ratifiedVector.mask;
  host.words[HwprobeExtensions] = extensions;
  return host;
}

#endif

} // namespace weft::runtime
