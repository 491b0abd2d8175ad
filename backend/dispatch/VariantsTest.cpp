// Tests the choice of variants.
#include "backend/dispatch/Variants.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

using testing::HasSubstr;

namespace weft {
namespace {

TargetSpec x86(const std::string &features = "") {
  return {"x86_64-unknown-linux-gnu", "x86-64", "generic", "+sse2" + features};
}

/// Each variant as `name@level`, or the error.
std::string describe(const TargetSpec &base, llvm::StringRef request) {
  auto variants = chooseVariants(base, request);
  if (!variants)
    return toString(variants.takeError());
  std::string text;
  for (const Variant &variant : *variants)
    text += variant.name + "@" + std::to_string(variant.level) + " ";
  return text;
}

TEST(Variants, AutoTakesEveryLevel) {
  EXPECT_EQ(describe(x86(), "auto"),
            "x86-64@0 x86-64-v3@1 x86-64-v4@2 x86-64-v4-vbmi2@3 ");
}

TEST(Variants, AutoStopsAtAForbiddenFeature) {
  EXPECT_EQ(describe(x86(",-avx512f"), "auto"), "x86-64@0 x86-64-v3@1 ");
}

TEST(Variants, SveNeedsTheVectorRegisters) {
  EXPECT_EQ(describe({"aarch64-unknown-linux-gnu", "", "", "-neon"}, "auto"),
            "neon@0 ");
}

TEST(Variants, RiscVExtensionsThatAreOffAreNotForbidden) {
  EXPECT_EQ(describe({"riscv64-unknown-linux-gnu", "", "", "+d,-v"}, "auto"),
            "rv64gc@0 rv64gcv@1 ");
}

TEST(Variants, TheBaseStandsForTheLevelsThatItIncludes) {
  TargetSpec sve = {"aarch64-unknown-linux-gnu", "", "", "+neon,+sve"};
  EXPECT_EQ(describe(sve, "auto"), "sve@0 sve2@2 ");
  EXPECT_EQ(describe(sve, "none"), "sve@0 ");
  EXPECT_EQ(describe(sve, "neon,sve"), "sve@0 ");
}

TEST(Variants, NamesAreSortedAndUniqued) {
  EXPECT_EQ(describe(x86(), "x86-64-v4,x86-64-v3,x86-64-v4"),
            "x86-64-v3@1 x86-64-v4@2 ");
}

TEST(Variants, AVariantKeepsTheBaseFeaturesAndTheUsersTuning) {
  TargetSpec base = x86(",+retpoline-indirect-calls");
  base.tuneCpu = "znver4";
  TargetSpec spec = llvm::cantFail(chooseVariants(base, "x86-64-v3"))[0].spec;
  EXPECT_THAT(spec.features, HasSubstr("+retpoline-indirect-calls"));
  EXPECT_THAT(spec.features, HasSubstr("+avx2"));
  EXPECT_THAT(spec.features, Not(HasSubstr("avx512")));
  EXPECT_EQ(spec.tuneCpu, "znver4");
}

TEST(Variants, BadNamesAreErrors) {
  EXPECT_THAT(describe(x86(), "x86-64,sve"),
              HasSubstr("unknown variant 'sve'"));
  EXPECT_THAT(describe(x86(), "x86-64,"), HasSubstr("unknown variant ''"));
  EXPECT_THAT(describe(x86(",-fma"), "x86-64-v3"), HasSubstr("needs 'fma'"));
}

TEST(Variants, OtherSystemsHaveNone) {
  for (const char *triple :
       {"i686-unknown-linux-gnu", "x86_64-unknown-linux-gnux32",
        "aarch64_be-unknown-linux-gnu", "x86_64-pc-windows-msvc"})
    EXPECT_EQ(describe({triple}, "auto"), "") << triple;
}

} // namespace
} // namespace weft
