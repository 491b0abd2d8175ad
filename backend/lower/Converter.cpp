// Runs upstream's conversions, which leave weft's own operations for last.
#include "backend/lower/Converter.h"

#include "backend/emit/Emitter.h"
#include "backend/lower/Prepare.h"
#include "backend/lower/Translate.h"
#include "compiler/ir/Avx512.h"
#include "compiler/ir/Ops.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVM.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/Transforms/Passes.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace mlir;

namespace weft {

struct Converter::Patterns {
  explicit Patterns(MLIRContext &context);

  LLVMTypeConverter types;
  /// The first step removes affine operations and those that libm must do.
  ConversionTarget standard, llvm;
  FrozenRewritePatternSet toStandard, toLlvm;
};

/// LLVM has no intrinsic for these, and upstream's expansions are not exact.
static bool needsLibm(Operation *op) {
  return isa<math::AcoshOp, math::AsinhOp, math::AtanhOp, math::CbrtOp,
             math::ErfOp, math::ErfcOp, math::ExpM1Op, math::Log1pOp>(op);
}

Converter::Patterns::Patterns(MLIRContext &context)
    : types(&context), standard(context), llvm(context) {
  RewritePatternSet first(&context);
  populateAffineToStdConversionPatterns(first);
  populateAffineToVectorConversionPatterns(first);
  populateMathToLibmConversionPatterns(first);
  toStandard = std::move(first);
  standard.addIllegalDialect<affine::AffineDialect>();
  standard.markUnknownOpDynamicallyLegal(
      [](Operation *op) { return !needsLibm(op); });

  RewritePatternSet second(&context);
  populateSCFToControlFlowConversionPatterns(second);
  arith::populateCeilFloorDivExpandOpsPatterns(second);
  vector::populateVectorBroadcastLoweringPatterns(second);
  vector::populateVectorStepLoweringPatterns(second);
  vector::populateVectorMaskOpLoweringPatterns(second);
  vector::populateVectorInsertExtractStridedSliceTransforms(second);
  arith::populateArithToLLVMConversionPatterns(types, second);
  cf::populateControlFlowToLLVMConversionPatterns(types, second);
  ub::populateUBToLLVMConversionPatterns(types, second);
  populateFuncToLLVMConversionPatterns(types, second);
  populateMathToLLVMConversionPatterns(types, second);
  populateVectorToLLVMConversionPatterns(types, second);
  toLlvm = std::move(second);
  llvm.addLegalDialect<LLVM::LLVMDialect, WeftDialect, avx512::Avx512Dialect>();
  llvm.addLegalOp<ModuleOp, UnrealizedConversionCastOp>();
}

Converter::Converter(MLIRContext &context) {
  DialectRegistry registry;
  registerKernelDialects(registry);
  registerTranslations(registry);
  registry.insert<cf::ControlFlowDialect, ub::UBDialect>();
  context.appendDialectRegistry(registry);
  for (StringRef name : registry.getDialectNames())
    context.getOrLoadDialect(name);
  patterns = std::make_unique<Patterns>(context);
}

Converter::~Converter() = default;

/// A library call for each lane needs a known number of lanes.
static LogicalResult rejectScalableCalls(ModuleOp module) {
  WalkResult result = module.walk([](Operation *op) -> WalkResult {
    if (needsLibm(op) && lanesOf(op->getResult(0).getType()).isScalable())
      return op->emitOpError("has no scalable form");
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

static LogicalResult addLineTables(ModuleOp module) {
  PassManager passes(module.getContext());
  passes.addPass(LLVM::createDIScopeForLLVMFuncOpPass());
  return passes.run(module);
}

static void finish(llvm::Loop &loop) {
  using namespace llvm::PatternMatch;
  markFinished(loop.getLoopLatch()->getTerminator());
  // No run is long enough to wrap a 64-bit counter, but upstream does not say
  // so.
  auto *counter = dyn_cast<llvm::PHINode>(&loop.getHeader()->front());
  auto test =
      m_SpecificICmp(llvm::CmpInst::ICMP_SLT, m_Specific(counter), m_Value());
  if (!counter || !counter->getType()->isIntegerTy(64) ||
      !match(loop.getHeader()->getTerminator(),
             m_Br(test, m_BasicBlock(), m_BasicBlock())))
    return;
  llvm::Value *next = counter->getIncomingValueForBlock(loop.getLoopLatch());
  if (match(next, m_Add(m_Specific(counter), m_Value())))
    cast<llvm::Instruction>(next)->setHasNoSignedWrap();
}

/// Turns what `tagFinishedLoops` left into loop metadata.
static void markTaggedLoops(llvm::Module &module) {
  llvm::Function *tag = module.getFunction("llvm.donothing");
  if (!tag)
    return;
  for (llvm::Function &function : module) {
    if (function.isDeclaration())
      continue;
    llvm::LoopInfo loops((llvm::DominatorTree(function)));
    for (llvm::User *user : tag->users())
      if (llvm::Loop *loop =
              loops.getLoopFor(cast<llvm::Instruction>(user)->getParent()))
        finish(*loop);
  }
  while (!tag->use_empty())
    cast<llvm::Instruction>(tag->user_back())->eraseFromParent();
  tag->eraseFromParent();
}

llvm::Expected<std::unique_ptr<llvm::Module>>
Converter::run(ModuleOp module, Emitter &emitter, bool lineTables) const {
  std::string problem;
  ScopedDiagnosticHandler handler(module.getContext(), [&](Diagnostic &error) {
    if (problem.empty())
      problem = error.str();
  });
  tagFinishedLoops(module);
  if (failed(rejectScalableCalls(module)) ||
      failed(applyPartialConversion(module, patterns->standard,
                                    patterns->toStandard)))
    return llvm::createStringError(problem);
  removeViewsAndLoops(module);
  if (failed(applyFullConversion(module, patterns->llvm, patterns->toLlvm)) ||
      (lineTables && failed(addLineTables(module))))
    return llvm::createStringError(problem);

  std::unique_ptr<llvm::Module> result = translate(module, emitter);
  if (!result)
    return llvm::createStringError(problem);
  // Translation always sets a debug info version, which the host must not get.
  if (!lineTables)
    result->getOrInsertModuleFlagsMetadata()->eraseFromParent();
  markTaggedLoops(*result);
  return result;
}

} // namespace weft
