// Runs the steps of raising until none applies: a bound that was hoisted lets a
// loop be counted, which lets the loads inside it be hoisted, and so on.
#include "compiler/transforms/raise/Raise.h"

#include "compiler/analysis/Ranges.h"
#include "compiler/analysis/Reference.h"
#include "compiler/ir/Limits.h"
#include "compiler/transforms/forward/Forward.h"
#include "compiler/transforms/promote/Locals.h"
#include "compiler/transforms/raise/Steps.h"
#include "compiler/transforms/simplify/Simplify.h"

using namespace mlir;

namespace weft {

static bool onEachLoop(Operation *kernel, bool (*step)(Loop)) {
  SmallVector<Loop> loops;
  kernel->walk<WalkOrder::PreOrder>(
      [&](LoopLikeOpInterface loop) { loops.emplace_back(loop); });
  bool changed = false;
  for (Loop loop : loops)
    changed |= step(loop);
  return changed;
}

/// Guards must come before every side effect.
static Refusal checkShape(Operation *kernel) {
  SmallVector<Loop> nests = Loop::inside(kernel);
  if (nests.empty())
    return Obstacle{"NoLoop", "it does nothing that needs a loop"};
  bool storesFirst =
      llvm::any_of(referencesIn(kernel), [&](const Reference &r) {
        Operation *top = nests[0]->getBlock()->findAncestorOpInBlock(*r.op);
        return r.isWrite() && !r.root.getDefiningOp<AllocaOp>() &&
               (!top || top->isBeforeInBlock(nests[0].operation()));
      });
  if (nests.size() > 1 || storesFirst || nests[0]->getParentOp() != kernel)
    return Obstacle{"Initializer",
                    "its initializer or exit stores to memory or holds a loop; "
                    "make that a statement of its own"};
  return std::nullopt;
}

Refusal raise(Operation *kernel) {
  while (promoteLocals(kernel)) {
  }
  // Such a loop may have no effect but to stop the program, and must stay.
  if (kernel
          ->walk([](NextOp next) {
            return Ranges().of(next.getMore()).getUnsignedMin().isOne()
                       ? WalkResult::interrupt()
                       : WalkResult::advance();
          })
          .wasInterrupted())
    return Obstacle{"Endless", "it is or holds a loop that never ends"};
  if (referencesIn(kernel).size() > limits::accesses)
    return Obstacle{"Limit", "it has more than " +
                                 std::to_string(limits::accesses) +
                                 " loads and stores; split it"};
  bool changed = true;
  for (unsigned round = 0; changed && round < limits::raisingRounds; ++round) {
    simplify(kernel);

    if (Refusal refusal = checkShape(kernel))
      return refusal;
    Loop nest = Loop::inside(kernel).front();
    changed = promoteLocals(kernel) || forwardAccesses(kernel) ||
              hoistFromNest(nest, /*readsAhead=*/false) ||
              onEachLoop(kernel, exitOnFlag) ||
              onEachLoop(kernel, replaceInductions) ||
              onEachLoop(kernel, countLoop) ||
              onEachLoop(kernel, replaceTrailers) ||
              hoistFromNest(nest, /*readsAhead=*/true) ||
              widenAddresses(nest) || reduceQuotients(nest) || keepCursor(nest);
  }
  if (Refusal refusal = guardHoistedLoads(Loop::inside(kernel).front()))
    return refusal;
  hoistRowFactors(Loop::inside(kernel).front());
  dropOverflowFlags(kernel);
  simplify(kernel);
  return checkShape(kernel);
}

} // namespace weft
