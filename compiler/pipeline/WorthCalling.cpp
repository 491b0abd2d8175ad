// Moves the test for short runs from a kernel to its host.
#include "compiler/pipeline/WorthCalling.h"

#include "compiler/vectorize/Candidate.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace weft {

/// Null if `value` needs more than arithmetic on the arguments.
static Value cloneSlice(Builder &builder, Value value, IRMapping &mapping) {
  Operation *op = value.getDefiningOp();
  if (!mapping.contains(value) && op && op->getNumRegions() == 0 &&
      isPure(op) && llvm::all_of(op->getOperands(), [&](Value operand) {
        return cloneSlice(builder, operand, mapping);
      }))
    builder.clone(*op, mapping);
  return mapping.lookupOrNull(value);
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
  Value isWorth;
  for (GuardOp guard : make_early_inc_range(kernel.getOps<GuardOp>()))
    if (Value condition =
            takesAll || guard->hasAttr(worthAttr)
                ? cloneSlice(builder, guard.getCondition(), mapping)
                : Value()) {
      isWorth = builder.both(isWorth, condition);
      guard.erase();
    }
  if (!isWorth)
    return nullptr;
  end->setOperands(isWorth);
  return module;
}

} // namespace weft
