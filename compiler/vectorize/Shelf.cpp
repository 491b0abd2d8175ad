// Swaps loops for calls, which analyses take to touch any memory, and back.
#include "compiler/vectorize/Shelf.h"

#include "compiler/analysis/Reference.h"
#include "compiler/transforms/guards/Parallel.h"
#include "compiler/vectorize/Cost.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace weft {

constexpr llvm::StringLiteral shelfAttr = "weft.shelf";

/// The loops that neither hold `kept` nor lie inside it.
static void findOthers(Operation *root, Loop kept, SmallVector<Loop> &others) {
  for (Loop loop : Loop::inside(root))
    if (!loop->isAncestor(kept.operation()))
      others.push_back(loop);
    else if (loop != kept)
      findOthers(loop.operation(), kept, others);
}

Shelf::Shelf(Loop kept, const Target &target) {
  SmallVector<Loop> others;
  findOthers(kept->getParentWithTrait<OpTrait::IsIsolatedFromAbove>(), kept,
             others);
  for (Loop loop : others)
    put(loop, target);
}

void Shelf::put(Loop loop, const Target &target) {
  // Analyses follow pointers through loops, and guards may follow mere reads.
  if (llvm::any_of(loop->getResultTypes(),
                   [](Type type) { return type.isInteger(64); }) ||
      llvm::none_of(referencesIn(loop.operation()),
                    std::mem_fn(&Reference::isWrite)))
    return;
  llvm::SetVector<Value> used(loop->operand_begin(), loop->operand_end());
  getUsedValuesDefinedAbove(loop->getRegions(), used);
  Builder builder(loop.operation());
  auto call = builder.create<func::CallOp>("shelved", loop->getResultTypes(),
                                           used.getArrayRef());
  Attribute name = DistinctAttr::create(builder.getUnitAttr());
  call->setAttr(shelfAttr, name);
  call->setAttr(priceAttr, builder.getF64FloatAttr(priceLoop(loop, target)));
  call->setAttr(arrayAttr, builder.getDenseI64ArrayAttr(
                               {countProofs(loop.operation()) - 1, 0}));
  loop->replaceAllUsesWith(call);
  Block &block = *(blocks[name] = std::make_unique<Block>());
  loop->moveBefore(&block, block.end());
  for (Value value : used)
    value.replaceUsesWithIf(
        block.addArgument(value.getType(), value.getLoc()),
        [&](OpOperand &use) { return loop->isAncestor(use.getOwner()); });
}

void Shelf::restore(Operation *kernel) {
  kernel->walk([&](func::CallOp call) {
    auto found = blocks.find(call->getAttr(shelfAttr));
    if (found == blocks.end())
      return;
    Block &block = *found->second;
    IRMapping mapping;
    mapping.map(block.getArguments(), call.getOperands());
    call->replaceAllUsesWith(Builder(call).clone(block.front(), mapping));
    call.erase();
  });
}

} // namespace weft
