// Runs each expansion on this CPU, and compares it with libm's long double.
//
// WEFT_MATH_SAMPLES sets how many arguments of each kind are drawn.
#include "compiler/transforms/math/ExpandMath.h"

#include "absl/log/check.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/substitute.h"
#include "backend/Target.h"
#include "backend/lower/Translate.h"
#include "compiler/ir/Ops.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVMPass.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#include "gtest/gtest.h"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <random>

namespace weft {
namespace {

using namespace mlir;
using Exact = long double;

constexpr int lanes = 8;

constexpr VectorUnit plain = {.hasFma = false}, fused = {.hasFma = true},
                     avx512 = {.hasFma = true, .hasAvx512 = true};

struct Function {
  std::string name;
  /// The operation and its operands, among %x, %y and the constant %c.
  std::string call;
  Exact (*exact)(Exact, Exact);
  double constant = 0;
};

#define UNARY(f)                                                               \
  Function {                                                                   \
    #f, #f " %x", [](Exact x, Exact) { return std::f(x); }                     \
  }

Function powOf(std::string name, double constant) {
  return {std::move(name), "powf %x, %c", powl, constant};
}

const Function functions[] = {
    UNARY(exp),
    UNARY(exp2),
    UNARY(expm1),
    UNARY(sinh),
    UNARY(cosh),
    UNARY(tanh),
    UNARY(log),
    UNARY(log2),
    UNARY(log10),
    UNARY(log1p),
    UNARY(asinh),
    UNARY(acosh),
    UNARY(atanh),
    UNARY(cbrt),
    UNARY(sin),
    UNARY(cos),
    UNARY(tan),
    UNARY(asin),
    UNARY(acos),
    UNARY(atan),
    UNARY(erf),
    UNARY(erfc),
    {"atan2", "atan2 %x, %y", atan2l},
    {"pow", "powf %x, %y", powl},
    {"tenToThe", "powf %c, %x",
     [](Exact x, Exact base) { return powl(base, x); }, 10},
    powOf("square", 2),
    powOf("cube", 3),
    powOf("gamma", 1 / 2.4),
    powOf("widestRoot", -0.75)};

MLIRContext &context() {
  static MLIRContext *const context = [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    DialectRegistry registry;
    registerKernelDialects(registry);
    registerTranslations(registry);
    auto *result = new MLIRContext(registry, MLIRContext::Threading::DISABLED);
    result->loadAllAvailableDialects();
    return result;
  }();
  return *context;
}

/// @apply(x, y, out) applies `function` to one vector of `shape`.
OwningOpRef<ModuleOp> expanded(const Function &function, std::string_view shape,
                               const VectorUnit &unit, std::string_view flags) {
  auto module = parseSourceString<ModuleOp>(
      absl::Substitute(R"(
        llvm.func @apply(%xs: !llvm.ptr, %ys: !llvm.ptr, %out: !llvm.ptr) {
          %x = llvm.load %xs {alignment = 4} : !llvm.ptr -> vector<$0>
          %y = llvm.load %ys {alignment = 4} : !llvm.ptr -> vector<$0>
          %c = arith.constant dense<$1> : vector<$0>
          %r = math.$2 fastmath<$3> : vector<$0>
          llvm.store %r, %out {alignment = 4} : vector<$0>, !llvm.ptr
          llvm.return
        })",
                       shape, absl::StrFormat("%.17e", function.constant),
                       function.call, flags),
      &context());
  CHECK(module);
  expandMath(*module, unit);
  return module;
}

std::unique_ptr<llvm::orc::LLJIT> compile(ModuleOp module) {
  module.walk([](AnyLaneOp any) {
    any.replaceAllUsesWith(
        OpBuilder(any)
            .create<vector::ReductionOp>(
                any.getLoc(), vector::CombiningKind::OR, any.getMask())
            .getResult());
    any.erase();
  });
  PassManager passes(&context());
  passes.addPass(createCanonicalizerPass());
  passes.addPass(createSCFToControlFlowPass());
  passes.addPass(createConvertVectorToLLVMPass());
  passes.addPass(createConvertMathToLLVMPass());
  passes.addPass(createArithToLLVMConversionPass());
  passes.addPass(createConvertControlFlowToLLVMPass());
  passes.addPass(createReconcileUnrealizedCastsPass());
  CHECK(succeeded(passes.run(module)));

  auto llvmContext = std::make_unique<llvm::LLVMContext>();
  auto code = translateModuleToLLVMIR(module, *llvmContext);
  CHECK(code);
  auto jit = llvm::cantFail(llvm::orc::LLJITBuilder().create());
  llvm::cantFail(jit->addIRModule({std::move(code), std::move(llvmContext)}));
  return jit;
}

template <typename T> struct Arguments {
  using Limits = std::numeric_limits<T>;

  void add(Exact x, Exact y) {
    xs.push_back(static_cast<T>(x));
    ys.push_back(static_cast<T>(y));
  }

  void addSpecialPairs() {
    std::vector<T> values = {0,
                             0.5,
                             1,
                             2,
                             2.5,
                             3,
                             1000,
                             0x1p22,
                             0x1p23 + 1,
                             1e30,
                             Limits::denorm_min(),
                             Limits::min(),
                             Limits::max(),
                             Limits::infinity(),
                             Limits::quiet_NaN()};
    for (T x : values)
      for (T y : values)
        for (int signs = 0; signs < 4; ++signs)
          add(signs & 1 ? -x : x, signs & 2 ? -y : y);
  }

  void addRandom() {
    add(anyBits(), anyBits());
    add(within(1), within(4));
    add(within(6), within(6));
    add(scaled(-30, 32), scaled(-10, 10));
    // Up to overflow and through the denormals, for exp, erfc and pow.
    Exact range = std::log2(Exact{Limits::denorm_min()}) - 2;
    add(within(range), within(40));
    add(within(std::sqrt(-range)), within(100));
    for (T base : {std::abs(anyBits()), static_cast<T>(1 + scaled(-20, 0))})
      add(base, within(range) / std::log2(Exact{base}));
    // Reducing these cancels the most bits.
    add(std::round(scaled(0, 31)) * std::numbers::pi_v<Exact> / 2, 1);
  }

  Exact within(Exact limit) {
    return limit * 0x1p-63L * static_cast<int64_t>(random());
  }
  Exact scaled(int low, int high) {
    return std::ldexp(within(1),
                      low + static_cast<int>(random() % (high - low + 1)));
  }
  T anyBits() {
    return std::bit_cast<std::array<T, 8 / sizeof(T)>>(random())[0];
  }

  std::mt19937_64 random{1};
  std::vector<T> xs, ys;
};

template <typename T> const Arguments<T> &arguments() {
  static const Arguments<T> all = [] {
    int samples = 4000;
    if (const char *text = std::getenv("WEFT_MATH_SAMPLES"))
      CHECK(absl::SimpleAtoi(text, &samples)) << "not a number: " << text;
    Arguments<T> result;
    result.addSpecialPairs();
    while (samples-- > 0 || result.xs.size() % lanes != 0)
      result.addRandom();
    return result;
  }();
  return all;
}

/// Infinite where a NaN, an infinity, a zero or a sign should be and is not.
template <typename T>
double errorInUlp(T actual, Exact exact, bool signedZeros) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(exact) || std::isnan(actual))
    return std::isnan(exact) == std::isnan(actual) ? 0 : INFINITY;
  if (signedZeros && std::signbit(actual) != std::signbit(exact))
    return INFINITY;
  if (std::isinf(static_cast<T>(exact)) ||
      std::abs(exact) < Exact{Limits::denorm_min()} / 4)
    return actual == static_cast<T>(exact) ? 0 : INFINITY;
  int exponent = std::max(std::ilogb(exact) + 1, Limits::min_exponent);
  return std::ldexp(std::abs(actual - exact), Limits::digits - exponent);
}

template <typename T>
void checkBound(const Function &function, const VectorUnit &unit, bool isFast) {
  std::string shape = absl::StrFormat("%dxf%d", lanes, 8 * sizeof(T));
  auto jit = compile(*expanded(function, shape, unit, isFast ? "fast" : "afn"));
  auto *apply = llvm::cantFail(jit->lookup("apply"))
                    .toPtr<void(const T *, const T *, T *)>();
  const auto &[random, xs, ys] = arguments<T>();
  std::vector<T> results(xs.size());
  for (size_t i = 0; i < xs.size(); i += lanes)
    apply(&xs[i], &ys[i], &results[i]);

  double worst = 0;
  std::string where;
  for (size_t i = 0; i < xs.size(); ++i) {
    T y = function.constant != 0 ? function.constant : ys[i];
    Exact exact = function.exact(xs[i], y);
    if (isFast && !(std::isfinite(xs[i]) && std::isfinite(y) &&
                    std::isfinite(static_cast<T>(exact))))
      continue;
    if (double error = errorInUlp(results[i], exact, !isFast); error > worst) {
      worst = error;
      where = absl::StrFormat("(%a, %a) gives %a, not %a", xs[i], y, results[i],
                              exact);
    }
  }
  std::string setting = absl::StrFormat("%s %s %s%s", function.name, shape,
                                        unit.hasAvx512 ? "avx512"
                                        : unit.hasFma  ? "fma"
                                                       : "plain",
                                        isFast ? " fast" : "");
  absl::PrintF("%s: %.2f ULP\n", setting, worst);
  EXPECT_LE(worst, 4) << setting << ": " << where;
}

class ExpandMathTest : public testing::TestWithParam<Function> {};

TEST_P(ExpandMathTest, StaysWithin4UlpAndKeepsSpecialValues) {
  for (const VectorUnit &unit : {fused, plain}) {
    checkBound<float>(GetParam(), unit, /*isFast=*/false);
    checkBound<double>(GetParam(), unit, /*isFast=*/false);
  }
}

TEST_P(ExpandMathTest, StaysWithin4UlpUnderFastMath) {
  checkBound<float>(GetParam(), fused, /*isFast=*/true);
  checkBound<double>(GetParam(), fused, /*isFast=*/true);
}

TEST_P(ExpandMathTest, StaysWithin4UlpWithAvx512) {
  if (!llvm::sys::getHostCPUFeatures().lookup("avx512f"))
    GTEST_SKIP() << "this CPU has no AVX-512";
  for (bool isFast : {false, true}) {
    checkBound<float>(GetParam(), avx512, isFast);
    checkBound<double>(GetParam(), avx512, isFast);
  }
}

TEST_P(ExpandMathTest, LeavesOnlyInstructionsOnScalableVectors) {
  auto module = expanded(GetParam(), "[4]xf32", plain, "afn");
  EXPECT_TRUE(succeeded(verify(*module)));
  module->walk([](Operation *op) {
    if (isa<math::MathDialect>(op->getDialect()) &&
        !op->getParentOfType<scf::IfOp>())
      EXPECT_TRUE((isa<math::AbsFOp, math::CopySignOp, math::SqrtOp>(op)))
          << op->getName().getStringRef().str();
  });
}

INSTANTIATE_TEST_SUITE_P(Functions, ExpandMathTest,
                         testing::ValuesIn(functions),
                         [](const auto &info) { return info.param.name; });

} // namespace
} // namespace weft
