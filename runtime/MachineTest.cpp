// Tests detection on the words that known CPUs and kernels report.

#include "runtime/Machine.h"

#include <gtest/gtest.h>

namespace weft::runtime {
namespace {

Machine x86(uint32_t leaf1Ecx, uint32_t leaf7Ebx, uint32_t leaf7Ecx,
            uint32_t extendedEcx, uint32_t xcr0) {
  Machine machine{Architecture::X86,
                  {leaf1Ecx, leaf7Ebx, leaf7Ecx, extendedEcx}};
  machine.words[Xcr0] = xcr0;
  return machine;
}

Machine aarch64(uint32_t hwcap, uint32_t hwcap2) {
  Machine machine{Architecture::AArch64};
  machine.words[Hwcap] = hwcap;
  machine.words[Hwcap2] = hwcap2;
  return machine;
}

Machine riscV(uint32_t hwcap, uint32_t extensions) {
  Machine machine{Architecture::RiscV};
  machine.words[Hwcap] = hwcap;
  machine.words[HwprobeExtensions] = extensions;
  return machine;
}

Machine with(Machine machine, Word word, uint32_t value) {
  machine.words[word] = value;
  return machine;
}

// Recorded on an AMD EPYC with AVX-512.
const Machine zen = x86(0xfffa3203, 0xf1bf07ab, 0x00405fc6, 0x004003f3, 0xe7);

// Recorded on QEMU's models of these CPUs.
const Machine nehalem = x86(0x80982201, 0, 0, 0x01, 0);
const Machine sandyBridge = x86(0x9e982203, 0, 0, 0x01, 0x07);
const Machine haswell = x86(0xfed83203, 0x03a9, 0, 0x21, 0x07);
const Machine cortexA72 = aarch64(0x000008fb, 0);
const Machine a64fx = aarch64(0x00415ffb, 0);
const Machine armWithSve2 = aarch64(0xecfffffb, 0x7f877fff);

TEST(Machine, ChoosesTheHighestX86LevelThatIsComplete) {
  EXPECT_STREQ(nehalem.bestVariant().name, "x86-64");
  EXPECT_STREQ(sandyBridge.bestVariant().name, "x86-64");
  EXPECT_STREQ(haswell.bestVariant().name, "x86-64-v3");
  EXPECT_STREQ(with(zen, Cpuid7Ecx, 0).bestVariant().name, "x86-64-v4");
  EXPECT_STREQ(zen.bestVariant().name, "x86-64-v4-vbmi2");
}

TEST(Machine, IgnoresRegistersThatTheKernelDoesNotSave) {
  EXPECT_STREQ(with(zen, Xcr0, 0x07).bestVariant().name, "x86-64-v3");
  EXPECT_STREQ(with(zen, Xcr0, 0x67).bestVariant().name, "x86-64-v3");
  EXPECT_STREQ(with(zen, Xcr0, 0x03).bestVariant().name, "x86-64");
  EXPECT_STREQ(with(zen, Xcr0, 0).bestVariant().name, "x86-64");
}

TEST(Machine, OneHiddenFeatureRulesOutItsLevelAndAllAbove) {
  for (const Feature &feature : features) {
    if (feature.architecture != Architecture::X86)
      continue;
    Machine machine = zen;
    machine.words[feature.present.word] &= ~feature.present.mask;
    EXPECT_EQ(machine.bestVariant().level, feature.level - 1) << feature.name;
  }
}

TEST(Machine, ChoosesTheAArch64Level) {
  EXPECT_STREQ(cortexA72.bestVariant().name, "neon");
  EXPECT_STREQ(a64fx.bestVariant().name, "sve");
  EXPECT_STREQ(armWithSve2.bestVariant().name, "sve2");
}

TEST(Machine, RiscVVectorsNeedBothHwcapAndHwprobe) {
  constexpr uint32_t imafdc = 0x112d, imafdcv = 0x20112d;
  constexpr uint32_t probedGc = 0x3, probedGcv = 0x7;
  EXPECT_STREQ(riscV(imafdcv, probedGcv).bestVariant().name, "rv64gcv");
  EXPECT_STREQ(riscV(imafdc, probedGc).bestVariant().name, "rv64gc");
  // The draft extension.
  EXPECT_STREQ(riscV(imafdcv, 0).bestVariant().name, "rv64gc");
  // Vectors turned off for this process.
  EXPECT_STREQ(riscV(imafdc, probedGcv).bestVariant().name, "rv64gc");
}

TEST(Machine, ACapLowersTheChoiceAndNeverRaisesIt) {
  EXPECT_STREQ(zen.bestVariant(1).name, "x86-64-v3");
  EXPECT_STREQ(zen.bestVariant(0).name, "x86-64");
  EXPECT_STREQ(haswell.bestVariant(2).name, "x86-64-v3");
}

TEST(Machine, FindsFeaturesByName) {
  EXPECT_TRUE(sandyBridge.hasFeatureNamed("avx"));
  EXPECT_FALSE(sandyBridge.hasFeatureNamed("avx2"));
  EXPECT_FALSE(with(zen, Xcr0, 0x07).hasFeatureNamed("avx512f"));
  EXPECT_FALSE(zen.hasFeatureNamed("sve"));
}

TEST(Variants, NamesBelongToOneArchitecture) {
  EXPECT_EQ(findVariant(Architecture::AArch64, "sve2")->level, 2);
  EXPECT_EQ(findVariant(Architecture::X86, "sve2"), nullptr);
  EXPECT_EQ(findVariant(Architecture::X86, "x86-64-v"), nullptr);
}

} // namespace
} // namespace weft::runtime
