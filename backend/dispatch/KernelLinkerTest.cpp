// Tests the joining of kernels to a host, in cases that C does not reach at
// will.
#include "backend/dispatch/KernelLinker.h"

#include "backend/dispatch/Runtime.h"
#include "compiler/ir/Ops.h"

#include "mlir/Parser/Parser.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/SourceMgr.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

using testing::ElementsAre;
using testing::HasSubstr;

namespace weft {
namespace {

constexpr const char *hostText = R"(
  target triple = "x86_64-unknown-linux-gnu"
  declare i32 @region(ptr noundef, ptr noundef)
  define i32 @host(ptr %address, ptr %out) {
    %code = call i32 @region(ptr noundef %address, ptr noundef %out)
    ret i32 %code
  })";

constexpr const char *kernelText = R"(
  func.func @region(%address: i64) -> (i32, i32) {
    %one = arith.constant 1 : i32
    %value = weft.load %address : i32
    %holds = arith.cmpi ne, %value, %one : i32
    weft.guard %holds "it is not 1"
    return %one, %value : i32, i32
  })";

class KernelLinkerTest : public testing::Test {
protected:
  KernelLinkerTest() {
    mlir::DialectRegistry registry;
    registerKernelDialects(registry);
    mlirContext.appendDialectRegistry(registry);
  }

  /// Links code for each of x86's four levels, and returns the error or "".
  std::string link(std::array<const char *, 4> texts,
                   LinkOptions options = {}) {
    TargetSpec base = {"x86_64-unknown-linux-gnu", "x86-64", "generic"};
    Kernel kernel = {"region", "file.c", 7};
    for (const char *text : texts)
      kernel.variants.push_back(
          text ? mlir::parseSourceString<mlir::ModuleOp>(text, &mlirContext)
               : nullptr);
    KernelLinker linker(base, llvm::cantFail(chooseVariants(base, "auto")),
                        options);
    std::string error = toString(linker.link(*host, std::move(kernel)));
    linkRuntime(*host);
    EXPECT_FALSE(llvm::verifyModule(*host, &llvm::errs()));
    return error;
  }

  std::vector<std::string> kernels() const {
    std::vector<std::string> names;
    for (const llvm::Function &function : *host)
      if (llvm::StringRef name = function.getName();
          name.consume_front("host.weft.7."))
        names.push_back(name.str());
    return names;
  }

  std::string textOf(llvm::StringRef function) const {
    return llvm::to_string(*host->getFunction(function));
  }

  mlir::MLIRContext mlirContext{mlir::MLIRContext::Threading::DISABLED};
  llvm::LLVMContext llvmContext;
  llvm::SMDiagnostic parseError;
  std::unique_ptr<llvm::Module> host =
      llvm::parseAssemblyString(hostText, parseError, llvmContext);
};

TEST_F(KernelLinkerTest, MergesAVariantThatAddsNothing) {
  EXPECT_EQ(link({kernelText, kernelText, kernelText, kernelText}), "");
  EXPECT_THAT(kernels(), ElementsAre("x86_64", "x86_64_v3", "x86_64_v4"));
  EXPECT_THAT(textOf("host"), Not(HasSubstr("noundef")));
}

TEST_F(KernelLinkerTest, KeepsAVariantWithOtherCode) {
  std::string other = kernelText;
  other.replace(other.find("constant 1"), 10, "constant 2");
  EXPECT_EQ(link({nullptr, nullptr, kernelText, other.c_str()}), "");
  EXPECT_THAT(kernels(), ElementsAre("x86_64_v4", "x86_64_v4_vbmi2"));
}

TEST_F(KernelLinkerTest, RunsALowerVariantAtALevelWithoutCode) {
  EXPECT_EQ(link({kernelText, nullptr, nullptr, nullptr}, {.counters = true}),
            "");
  EXPECT_THAT(kernels(), ElementsAre("x86_64", "x86_64.guard0"));
  EXPECT_THAT(llvm::to_string(*host), Not(HasSubstr("without a variant")));
}

TEST_F(KernelLinkerTest, CountsGuardsAndLevelsThatDecline) {
  EXPECT_EQ(link({nullptr, kernelText, nullptr, nullptr}, {.counters = true}),
            "");
  std::string text = llvm::to_string(*host);
  EXPECT_THAT(text, HasSubstr("file.c:7: host: x86-64-v3: declines by guard "
                              "(it is not 1)"));
  EXPECT_THAT(text, HasSubstr("host: runs on a CPU without a variant"));
}

TEST_F(KernelLinkerTest, AlwaysDeclinesAfterAnInternalError) {
  const char *wrongType = R"(
    func.func @region(%address: f32) -> (i32, i32) {
      %one = arith.constant 1 : i32
      return %one, %one : i32, i32
    })";
  EXPECT_THAT(link({kernelText, wrongType, nullptr, nullptr}),
              HasSubstr("does not fit"));
  EXPECT_EQ(host->getFunction("region")->getInstructionCount(), 1U);
  EXPECT_THAT(textOf("region"), HasSubstr("ret i32 0"));
}

} // namespace
} // namespace weft
