// Moves the test for short runs from a kernel to its host.
#include "compiler/pipeline/WorthCalling.h"

#include "compiler/vectorize/Candidate.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace weft {

/// Whether the kernel makes this load whatever its guards say.
static bool isEarlyLoad(Operation *op) {
  return isa<LoadOp>(op) && isa<func::FuncOp>(op->getParentOp()) &&
         std::all_of(op->getBlock()->begin(), op->getIterator(),
                     [](Operation &earlier) {
                       return isa<LoadOp>(earlier) || isPure(&earlier);
                     });
}

/// Null if `value` needs more than arithmetic on the arguments and such loads.
static Value cloneSlice(Builder &builder, Value value, IRMapping &mapping) {
  Operation *op = value.getDefiningOp();
  if (!mapping.contains(value) && op && op->getNumRegions() == 0 &&
      (isPure(op) || isEarlyLoad(op)) &&
      llvm::all_of(op->getOperands(), [&](Value operand) {
        return cloneSlice(builder, operand, mapping);
      }))
    builder.clone(*op, mapping);
  return mapping.lookupOrNull(value);
}

/// A guard in one version of a loop also passes when another version runs.
static Value clonePasses(Builder &builder, GuardOp guard, IRMapping &mapping) {
  Value passes = cloneSlice(builder, guard.getCondition(), mapping);
  for (Operation *op = guard; auto branch = op->getParentOfType<scf::IfOp>();
       op = branch) {
    Value isSkipped = cloneSlice(builder, branch.getCondition(), mapping);
    if (isSkipped && op->getBlock() == branch.thenBlock())
      isSkipped = builder.invert(isSkipped);
    passes = builder.either(passes, isSkipped);
  }
  return passes;
}

OwningOpRef<ModuleOp> splitOffWorthTest(Operation *op, bool takesAll) {
  auto kernel = cast<func::FuncOp>(op);
  mlir::Builder types(kernel);
  auto test = func::FuncOp::create(
      kernel.getLoc(), (kernel.getName() + ".worth").str(),
      types.getFunctionType(kernel.getArgumentTypes(), types.getI1Type()));
  OwningOpRef<ModuleOp> module = ModuleOp::create(kernel.getLoc());
  module->push_back(test);
  IRMapping mapping;
  mapping.map(kernel.getArguments(), test.addEntryBlock()->getArguments());
  auto end = OpBuilder::atBlockEnd(&test.front())
                 .create<func::ReturnOp>(kernel.getLoc());
  Builder builder(end);
  // The tests of length come first, so that a short run pays for no other.
  SmallVector<GuardOp> taken;
  auto take = [&](bool takesWorth) {
    Value all;
    kernel.walk([&](GuardOp guard) {
      bool isTaken = takesWorth ? guard->hasAttr(worthAttr)
                                : takesAll && guard->getParentOp() == op &&
                                      !llvm::is_contained(taken, guard);
      if (Value passes =
              isTaken ? clonePasses(builder, guard, mapping) : Value()) {
        all = builder.both(all, passes);
        taken.push_back(guard);
      }
    });
    return all ? all : builder.boolean(true);
  };
  end->setOperands(builder.when(take(true), builder.boolean(false),
                                [&] { return Values{take(false)}; }));
  if (taken.empty())
    return nullptr;
  for (GuardOp guard : taken)
    guard.erase();
  return module;
}

} // namespace weft
