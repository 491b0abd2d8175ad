// Changes to the values that a loop or branch carries.
#include "compiler/transforms/simplify/Rebuild.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace weft {

static Operation *extend(Operation *op, ValueRange operands, TypeRange types) {
  OperationState state(op->getLoc(), op->getName(), op->getOperands(),
                       op->getResultTypes(), op->getAttrs());
  state.addOperands(operands);
  state.addTypes(types);
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  Operation *extended = OpBuilder(op).create(state);
  op->replaceAllUsesWith(extended->getResults().drop_back(types.size()));
  op->erase();
  return extended;
}

Loop addCarried(Loop loop, ValueRange inits) {
  for (Value init : inits)
    loop.body().addArgument(init.getType(), init.getLoc());
  Operation *extended = extend(loop.operation(), inits, inits.getTypes());
  if (auto general = dyn_cast<LoopOp>(extended))
    general.getProperties().operandSegmentSizes[1] +=
        static_cast<int32_t>(inits.size());
  return Loop(extended);
}

Loop withExit(Loop counted) {
  Builder builder(counted.operation());
  auto general = builder.create<LoopOp>(counted.trips(), counted.inits());
  general->setDiscardableAttrs(counted->getDiscardableAttrDictionary());
  Value always = builder.boolean(true);
  always.getDefiningOp()->moveBefore(general);
  Operation *yield = counted.body().getTerminator();
  Builder(yield).create<NextOp>(always, yield->getOperands());
  yield->erase();
  general.getRegion().takeBody(counted->getRegion(0));
  counted->replaceAllUsesWith(general);
  counted->erase();
  return Loop(general);
}

Operation *addResults(Operation *branch, TypeRange types) {
  if (Region &otherwise = branch->getRegion(1); otherwise.empty()) {
    OpBuilder builder(branch);
    builder.createBlock(&otherwise);
    builder.create<scf::YieldOp>(branch->getLoc());
  }
  return extend(branch, {}, types);
}

void appendYielded(Block &block, ValueRange values) {
  Operation *terminator = block.getTerminator();
  terminator->insertOperands(terminator->getNumOperands(), values);
}

/// Adds the operations that compute `value` to `slice`, operands first.
static bool collect(Value value, Loop loop,
                    llvm::SetVector<Operation *> &slice) {
  if (!loop.defines(value) || value == loop.counter())
    return true;
  Operation *op = value.getDefiningOp();
  if (slice.contains(op))
    return true;
  if (!op || op->getNumRegions() != 0 || !isPure(op) ||
      !llvm::all_of(op->getOperands(), [&](Value operand) {
        return collect(operand, loop, slice);
      }))
    return false;
  slice.insert(op);
  return true;
}

bool isFunctionOfCounter(Value value, Loop loop) {
  llvm::SetVector<Operation *> slice;
  return collect(value, loop, slice);
}

Value valueInIteration(Builder &builder, Value value, Loop loop,
                       Value iteration) {
  llvm::SetVector<Operation *> slice;
  if (!collect(value, loop, slice))
    return {};
  IRMapping mapping;
  mapping.map(loop.counter(), iteration);
  for (Operation *op : slice) {
    Values folded;
    if (succeeded(builder.tryFold(builder.clone(*op, mapping), folded)))
      mapping.map(op->getResults(), folded);
  }
  return mapping.lookupOrDefault(value);
}

} // namespace weft
