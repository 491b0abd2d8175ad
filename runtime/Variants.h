// The one table of CPU features and variants, for the compiler and the runtime.
#pragma once

#include <stdint.h>

namespace weft::runtime::inline v1 {

enum class Architecture : uint8_t { X86, AArch64, RiscV };

/// A set of features that kernels are compiled for. An architecture's variants
/// form a chain: each level has every feature of the levels below it.
struct Variant {
  Architecture architecture;
  /// 0 is the baseline, which every CPU of the architecture runs.
  uint8_t level;
  char name[16];
};

constexpr Variant variants[] = {
    {Architecture::X86, 0, "x86-64"},
    {Architecture::X86, 1, "x86-64-v3"},
    {Architecture::X86, 2, "x86-64-v4"},
    {Architecture::X86, 3, "x86-64-v4-vbmi2"},
    {Architecture::AArch64, 0, "neon"},
    {Architecture::AArch64, 1, "sve"},
    {Architecture::AArch64, 2, "sve2"},
    {Architecture::RiscV, 0, "rv64gc"},
    {Architecture::RiscV, 1, "rv64gcv"},
};

/// A word in which the CPU or the kernel describes the machine.
enum Word : uint8_t {
  Cpuid1Ecx,
  Cpuid7Ebx,
  Cpuid7Ecx,
  CpuidExtendedEcx,
  Hwcap,
  Hwcap2,
  /// The register state that an x86 kernel saves.
  Xcr0,
  /// riscv_hwprobe's RISCV_HWPROBE_KEY_IMA_EXT_0.
  HwprobeExtensions,
  WordCount,
};

/// Holds when all of `mask` is set in `word`.
struct Bits {
  Word word = Hwcap;
  uint32_t mask = 0;
};

constexpr Bits ymmState = {Xcr0, 0x06};
constexpr Bits zmmState = {Xcr0, 0xe6};
/// Says that this process may use V, but some kernels also set it for the
/// incompatible 0.7 draft.
constexpr Bits usableVector = {Hwcap, 1U << ('V' - 'A')};
constexpr Bits ratifiedVector = {HwprobeExtensions, 1U << 2};

/// A feature beyond its architecture's baseline.
struct Feature {
  Architecture architecture;
  /// The lowest variant that needs it.
  uint8_t level;
  /// As LLVM spells it in "target-features".
  char name[16];
  Bits present;
  Bits enabled = {};

  constexpr bool isPartOf(const Variant &variant) const {
    return architecture == variant.architecture && level <= variant.level;
  }
};

constexpr Feature features[] = {
    {Architecture::X86, 1, "sse3", {Cpuid1Ecx, 1U << 0}},
    {Architecture::X86, 1, "ssse3", {Cpuid1Ecx, 1U << 9}},
    {Architecture::X86, 1, "fma", {Cpuid1Ecx, 1U << 12}, ymmState},
    {Architecture::X86, 1, "sse4.1", {Cpuid1Ecx, 1U << 19}},
    {Architecture::X86, 1, "sse4.2", {Cpuid1Ecx, 1U << 20}},
    {Architecture::X86, 1, "crc32", {Cpuid1Ecx, 1U << 20}},
    {Architecture::X86, 1, "movbe", {Cpuid1Ecx, 1U << 22}},
    {Architecture::X86, 1, "popcnt", {Cpuid1Ecx, 1U << 23}},
    {Architecture::X86, 1, "avx", {Cpuid1Ecx, 1U << 28}, ymmState},
    {Architecture::X86, 1, "f16c", {Cpuid1Ecx, 1U << 29}, ymmState},
    {Architecture::X86, 1, "bmi", {Cpuid7Ebx, 1U << 3}},
    {Architecture::X86, 1, "avx2", {Cpuid7Ebx, 1U << 5}, ymmState},
    {Architecture::X86, 1, "bmi2", {Cpuid7Ebx, 1U << 8}},
    {Architecture::X86, 1, "lzcnt", {CpuidExtendedEcx, 1U << 5}},
    {Architecture::X86, 2, "avx512f", {Cpuid7Ebx, 1U << 16}, zmmState},
    {Architecture::X86, 2, "evex512", {Cpuid7Ebx, 1U << 16}, zmmState},
    {Architecture::X86, 2, "avx512dq", {Cpuid7Ebx, 1U << 17}, zmmState},
    {Architecture::X86, 2, "avx512cd", {Cpuid7Ebx, 1U << 28}, zmmState},
    {Architecture::X86, 2, "avx512bw", {Cpuid7Ebx, 1U << 30}, zmmState},
    {Architecture::X86, 2, "avx512vl", {Cpuid7Ebx, 1U << 31}, zmmState},
    {Architecture::X86, 3, "avx512vbmi", {Cpuid7Ecx, 1U << 1}, zmmState},
    {Architecture::X86, 3, "avx512vbmi2", {Cpuid7Ecx, 1U << 6}, zmmState},
    {Architecture::X86, 3, "avx512vnni", {Cpuid7Ecx, 1U << 11}, zmmState},
    {Architecture::X86, 3, "avx512bitalg", {Cpuid7Ecx, 1U << 12}, zmmState},
    {Architecture::X86, 3, "avx512vpopcntdq", {Cpuid7Ecx, 1U << 14}, zmmState},
    {Architecture::AArch64, 1, "sve", {Hwcap, 1U << 22}},
    {Architecture::AArch64, 2, "sve2", {Hwcap2, 1U << 1}},
    {Architecture::RiscV, 1, "v", usableVector, ratifiedVector},
};

/// Null if the architecture has no variant of that name.
constexpr const Variant *findVariant(Architecture architecture,
                                     const char *name) {
  for (const Variant &variant : variants)
    if (variant.architecture == architecture &&
        __builtin_strcmp(variant.name, name) == 0)
      return &variant;
  return nullptr;
}

} // namespace weft::runtime::inline v1
