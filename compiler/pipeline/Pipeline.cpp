// The order of passes.
#include "compiler/pipeline/Pipeline.h"

#include "compiler/pipeline/Remarks.h"
#include "compiler/pipeline/WorthCalling.h"
#include "compiler/transforms/affine/Affine.h"
#include "compiler/transforms/flatten/Flatten.h"
#include "compiler/transforms/pieces/Pieces.h"
#include "compiler/transforms/raise/Raise.h"
#include "compiler/transforms/records/Records.h"
#include "compiler/transforms/simplify/Simplify.h"
#include "compiler/vectorize/Cost.h"
#include "compiler/vectorize/Planner.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace weft {
namespace {

/// A loop around vector code has no overhead that copies of it would save, but
/// one of a few fixed steps is nothing else.
void markUnrolling(Operation *kernel) {
  kernel->walk([](LoopLikeOpInterface op) {
    Loop loop(op), outer = Loop::around(op);
    if (outer && op->hasAttr(attr::finished))
      outer->setAttr(attr::finished, op->getAttr(attr::finished));
    constexpr int64_t fewSteps = 4;
    if (loop.isInnermost() && !loop.more() && loop.step() &&
        (*loop.upper() - *loop.lower()).asConstant().value_or(INT64_MAX) <=
            fewSteps * *loop.step())
      op->removeAttr(attr::finished);
  });
}

class RegionCompiler {
public:
  RegionCompiler(ModuleOp region, const PipelineOptions &options)
      : options(options), kernel(region.getBody()->front().clone()),
        loops(numberLoops(*kernel)) {}

  CompiledRegion run(ArrayRef<const Target *> targets) {
    result.variants.resize(targets.size());
    if (!raiseKernel())
      return std::move(result);
    bool isTaken = false;
    for (auto [target, variant] :
         llvm::reverse(llvm::zip(targets, result.variants))) {
      if (options.stopAfter == Stage::Affine) {
        variant = wrap(kernel->clone());
        continue;
      }
      Outcome outcome = vectorize(*target);
      if (!outcome.vectorized) {
        if (result.remarks.empty())
          result.remarks = {describeFailure(loops.front(), outcome)};
        continue;
      }
      if (!std::exchange(isTaken, true)) {
        result.remarks = describeKernel(loops, outcome);
        result.worthCalling =
            splitOffWorthTest(*outcome.vectorized->kernel,
                              targets.size() == 1 && !options.countsDeclines);
      }
      hideObjects(*outcome.vectorized->kernel);
      variant = wrap(outcome.vectorized->kernel.release());
    }
    return std::move(result);
  }

private:
  bool refuse(const Obstacle &obstacle) {
    result.remarks = {{loops.front(), false, obstacle.tag, obstacle.text}};
    return false;
  }

  /// The passes that are the same for every target.
  bool raiseKernel() {
    if (Refusal refusal = raise(*kernel))
      return refuse(*refusal);
    if (options.verifyEach && !isValid(*kernel, "raising"))
      return false;
    raiseToAffine(*kernel);
    simplify(*kernel);
    return !options.verifyEach || isValid(*kernel, "raising to affine");
  }

  Outcome vectorize(const Target &target) {
    Outcome outcome =
        planKernel(*kernel, target, {options.force, options.forcedLanes});
    if (!outcome.vectorized)
      return outcome;
    Operation *vectorized = *outcome.vectorized->kernel;
    bool isSound = !options.verifyEach || isValid(vectorized, "vectorizing");
    if (isSound) {
      skipIdleStores(vectorized,
                     [&](Operation *op) { return priceOperation(op, target); });
      markUnrolling(vectorized);
      legalizeTransfers(vectorized);
      splitMaskedLoops(vectorized, target.vectorUnit().fixedBits);
      simplify(vectorized);
    }
    if (!isSound || !isValid(vectorized, "legalizing"))
      outcome.vectorized.reset();
    return outcome;
  }

  bool isValid(Operation *op, StringRef stage) {
    ScopedDiagnosticHandler handler(
        op->getContext(), [&](Diagnostic &diagnostic) {
          if (result.internalError.empty())
            result.internalError =
                ("after " + stage + ": " + diagnostic.str()).str();
        });
    return succeeded(verify(op));
  }

  static OwningOpRef<ModuleOp> wrap(Operation *function) {
    ModuleOp module = ModuleOp::create(function->getLoc());
    module.push_back(function);
    return module;
  }

  const PipelineOptions &options;
  OwningOpRef<Operation *> kernel;
  SmallVector<Location> loops;
  CompiledRegion result;
};

} // namespace

CompiledRegion compileRegion(ModuleOp region, ArrayRef<const Target *> targets,
                             const PipelineOptions &options) {
  region.getContext()->loadAllAvailableDialects();
  return RegionCompiler(region, options).run(targets);
}

} // namespace weft
