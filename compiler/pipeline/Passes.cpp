// Makes each transformation a named pass, for weft-opt.
#include "compiler/pipeline/Pipeline.h"

#include "compiler/transforms/affine/Affine.h"
#include "compiler/transforms/flatten/Flatten.h"
#include "compiler/transforms/forward/Forward.h"
#include "compiler/transforms/narrow/Narrow.h"
#include "compiler/transforms/pieces/Pieces.h"
#include "compiler/transforms/promote/Locals.h"
#include "compiler/transforms/promote/Memory.h"
#include "compiler/transforms/raise/Raise.h"
#include "compiler/transforms/records/Records.h"
#include "compiler/transforms/simplify/Simplify.h"
#include "compiler/vectorize/Planner.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace weft {
namespace {

template <typename Derived>
struct KernelPass : PassWrapper<Derived, OperationPass<func::FuncOp>> {
  void getDependentDialects(DialectRegistry &registry) const override {
    registerKernelDialects(registry);
  }
};

struct Step {
  StringLiteral name, description;
  void (*run)(Operation *);
};

void runRaise(Operation *kernel) {
  if (Refusal refusal = raise(kernel))
    kernel->emitRemark(refusal->text);
}

void runPromoteMemory(Operation *kernel) {
  for (Loop nest : Loop::inside(kernel))
    promoteMemory(nest.operation());
}

void runJoinFields(Operation *kernel) {
  kernel->walk([](LoopLikeOpInterface loop) { joinFields(Loop(loop)); });
}

constexpr Step steps[] = {
    {"weft-simplify", "Fold, and hoist invariants", simplify},
    {"weft-promote-locals", "Turn local variables into values",
     [](Operation *op) { promoteLocals(op); }},
    {"weft-raise", "Count loops, and make addresses polynomials", runRaise},
    {"weft-raise-to-affine", "Write loops and accesses as affine ones",
     raiseToAffine},
    {"weft-normalize", "Bring loops and accesses into the planner's form",
     normalize},
    {"weft-promote-memory", "Carry stored elements in registers",
     runPromoteMemory},
    {"weft-forward", "Forward stores and reuse loads",
     [](Operation *op) { forwardAccesses(op); }},
    {"weft-carry-windows", "Pass near stores to the next vectors in registers",
     carryWindows},
    {"weft-flatten", "Turn branches into selects", flatten},
    {"weft-join-fields", "Read the fields of a record together", runJoinFields},
    {"weft-idioms", "Find saturation, averages and the like", recognizeIdioms},
    {"weft-narrow", "Shrink integer arithmetic", narrow},
    {"weft-legalize-transfers", "Make transfers explicit loads and stores",
     legalizeTransfers},
    {"weft-split-masks", "Cut loops that carry masks into 128-bit registers",
     [](Operation *op) { splitMaskedLoops(op, 128); }},
};

template <size_t Number> struct StepPass : KernelPass<StepPass<Number>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StepPass)
  StringRef getArgument() const override { return steps[Number].name; }
  StringRef getDescription() const override {
    return steps[Number].description;
  }
  void runOnOperation() override { steps[Number].run(this->getOperation()); }
};

struct VectorizePass : KernelPass<VectorizePass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(VectorizePass)
  VectorizePass() = default;
  VectorizePass(const VectorizePass &other) : KernelPass(other) {}
  StringRef getArgument() const override { return "weft-vectorize"; }
  StringRef getDescription() const override {
    return "Plan and emit vector code for a target";
  }

  void runOnOperation() override {
    func::FuncOp kernel = getOperation();
    std::unique_ptr<Target> target =
        Target::create({.triple = triple, .cpu = cpu, .features = features});
    if (!target) {
      kernel.emitError("no backend for ") << triple.getValue();
      return signalPassFailure();
    }
    Outcome outcome = planKernel(kernel, *target, {force || lanes != 0, lanes});
    if (outcome.vectorized)
      kernel.getBody().takeBody(outcome.vectorized->kernel->getRegion(0));
    else
      for (const auto &[loop, obstacle] : outcome.obstacles)
        kernel.emitRemark(obstacle.text);
  }

  Option<std::string> triple{*this, "triple",
                             llvm::cl::init("x86_64-unknown-linux-gnu")};
  Option<std::string> cpu{*this, "cpu"}, features{*this, "features"};
  Option<bool> force{*this, "force", llvm::cl::desc("Ignore cost")};
  Option<unsigned> lanes{*this, "lanes", llvm::cl::desc("Force this width")};
};

} // namespace

void registerPasses() {
  []<size_t... Numbers>(std::index_sequence<Numbers...>) {
    (PassRegistration<StepPass<Numbers>>(), ...);
  }(std::make_index_sequence<std::size(steps)>());
  PassRegistration<VectorizePass>();
}

} // namespace weft
