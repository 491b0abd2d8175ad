// Branches around the work of a condition that holds in no lane.
//
//   %x = masked load %m; masked store f(%x), %m  ->  if (any %m) { the same }
#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Reference.h"
#include "compiler/transforms/flatten/Flatten.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace weft {
namespace {

/// What only `last` and the stores under its mask need, from the last to the
/// first, as far as it can move down to `last`.
SetVector<Operation *> workOf(const Reference &last) {
  SetVector<Operation *> work;
  work.insert(last.op);
  SmallVector<Reference, 0> passed;
  Value mask = last.access.mask;
  for (Operation *op = last.op->getPrevNode();
       op && op != mask.getDefiningOp() && op->getNumRegions() == 0;
       op = op->getPrevNode()) {
    std::optional<Reference> access = Reference::of(op);
    bool joins = llvm::all_of(
        op->getUsers(), [&](Operation *user) { return work.contains(user); });
    if (access)
      joins &= (!access->isWrite() || access->access.mask == mask) &&
               llvm::none_of(passed, [&](const Reference &other) {
                 return (access->isWrite() || other.isWrite()) &&
                        mayOverlap(*access, other);
               });
    if (joins && (access || isPure(op)))
      work.insert(op);
    else if (access)
      passed.push_back(*access);
  }
  return work;
}

void skip(const Reference &store, function_ref<double(Operation *)> cycles) {
  // Where few lanes pass, every other branch is mispredicted.
  constexpr double leastCycles = 14;
  // An access fetches its cache line even if its mask is empty.
  constexpr double fetching = 4;
  SetVector<Operation *> work = workOf(store);
  double saved = 0;
  for (Operation *op : work)
    saved += cycles(op) * (Reference::of(op) ? fetching : 1);
  if (saved < leastCycles)
    return;
  Builder builder = Builder::after(store.op);
  builder.when(
      builder.create<AnyLaneOp>(builder.getI1Type(), store.access.mask), {},
      [&] {
        for (Operation *op : llvm::reverse(work))
          op->moveBefore(builder.getBlock(), builder.getBlock()->end());
        return Values();
      });
}

} // namespace

void skipIdleStores(Operation *kernel,
                    function_ref<double(Operation *)> cycles) {
  kernel->walk([&](LoopLikeOpInterface op) {
    Loop loop(op);
    if (!loop.isInnermost() || !op->hasAttr(attr::finished))
      return;
    SmallVector<Reference, 0> all = referencesIn(op);
    for (const Reference &store : llvm::reverse(all))
      if (isa<vector::TransferWriteOp>(store.op) && store.bytes != 0 &&
          store.access.mask && !store.access.mask.getDefiningOp<LaneMaskOp>() &&
          store.op->getBlock() == &loop.body())
        skip(store, cycles);
  });
}

} // namespace weft
