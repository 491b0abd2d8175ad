// Reuses what was just stored or loaded. It knows accesses only through their
// interface, so the same code runs before and after vectorization.
//
//   store %v, %a[%i]; %x = load %a[%i]  ->  store %v, %a[%i]; %x is %v
#include "compiler/transforms/forward/Forward.h"

#include "compiler/analysis/Conditions.h"
#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Reference.h"

using namespace mlir;

namespace weft {
namespace {

using References = SmallVector<Reference, 0>;

bool isSameData(const Reference &lhs, const Reference &rhs) {
  return isSamePlace(lhs, rhs) && lhs.access.data && rhs.access.data &&
         lhs.access.data.getType() == rhs.access.data.getType();
}

/// Whether `source` has the right values for the lanes that either leaves out.
bool servesInactiveLanes(const Reference &source, const Reference &load) {
  // Nothing depends on what a flattened branch reads when it is not taken.
  if (!load.access.mask || isa<LoadIfOp>(load.op))
    return !source.access.mask ||
           (load.access.mask &&
            Conditions(load.access.mask).decide(source.access.mask) == true);
  // The mask and the padding are the last two operands, in either order.
  return source.op->getName() == load.op->getName() &&
         llvm::equal(source.op->getOperands().take_back(2),
                     load.op->getOperands().take_back(2));
}

void forgetOverlapping(References &known, const Reference &access) {
  llvm::erase_if(
      known, [&](const Reference &other) { return mayOverlap(other, access); });
}

void forgetWritten(References &known, Operation *root) {
  root->walk([&](Operation *op) {
    // Addresses are slow to read, and those of loads do not matter.
    if (!known.empty() && !hasSingleEffect<MemoryEffects::Read>(op))
      if (std::optional<Reference> access = Reference::of(op);
          access && access->isWrite())
        forgetOverlapping(known, *access);
  });
}

class Forwarder {
public:
  /// `known` holds the accesses whose data is still what memory holds.
  void visit(Block &block, References known) {
    References unread;
    for (Operation &op : make_early_inc_range(block)) {
      if (op.getNumRegions() != 0) {
        visitRegions(&op, known);
        unread.clear();
      } else if (std::optional<Reference> access = Reference::of(&op)) {
        if (access->isWrite())
          visitStore(*access, known, unread);
        else
          visitLoad(*access, known, unread);
        if (known.size() > window)
          known.erase(known.begin());
      }
    }
  }

  SmallVector<Operation *> dead;

private:
  /// Keeps the time linear in the length of a block.
  static constexpr size_t window = 128;

  void visitRegions(Operation *op, References &known) {
    bool repeats = isa<LoopLikeOpInterface>(op);
    if (repeats)
      forgetWritten(known, op);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        visit(block, known);
    if (!repeats)
      forgetWritten(known, op);
  }

  void visitLoad(const Reference &load, References &known, References &unread) {
    auto *source = llvm::find_if(known, [&](const Reference &other) {
      return isSameData(other, load) && servesInactiveLanes(other, load);
    });
    if (source == known.end()) {
      forgetOverlapping(unread, load);
      known.push_back(load);
      return;
    }
    Value data = load.access.data;
    data.replaceAllUsesWith(source->access.data);
    dead.push_back(load.op);
  }

  void visitStore(const Reference &store, References &known,
                  References &unread) {
    for (const Reference &earlier : unread)
      if (isSameData(earlier, store) &&
          (!store.access.mask || store.access.mask == earlier.access.mask))
        dead.push_back(earlier.op);
    forgetOverlapping(unread, store);
    forgetOverlapping(known, store);
    unread.push_back(store);
    known.push_back(store);
  }
};

} // namespace

bool forwardAccesses(Operation *kernel) {
  Forwarder forwarder;
  forwarder.visit(kernel->getRegion(0).front(), {});
  for (Operation *op : forwarder.dead)
    op->erase();
  return !forwarder.dead.empty();
}

} // namespace weft
