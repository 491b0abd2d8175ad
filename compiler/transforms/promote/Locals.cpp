// Builds SSA form over structured control flow.
//
//   %x = weft.alloca               %r = weft.loop carry(%0) {
//   weft.store %0, %x                ^bb(%i, %x):
//   weft.loop {               ->       %1 = f(%x)
//     %1 = f(weft.load %x)             weft.next %c, %1
//     weft.store %1, %x ... }        }
#include "compiler/transforms/promote/Locals.h"

#include "compiler/analysis/Reference.h"
#include "compiler/transforms/simplify/Rebuild.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace weft {
namespace {

class Promoter {
public:
  bool run(Operation *kernel) {
    kernel->walk([&](AllocaOp local) { addSlots(local); });
    if (slotOf.empty())
      return false;
    current.resize(slots.size());
    rewrite(kernel->getRegion(0).front());
    for (Operation *op : dead)
      op->erase();
    return true;
  }

private:
  /// One scalar of a local variable.
  struct Slot {
    AllocaOp local;
    int64_t offset, bytes;
    Type type;
  };

  /// Collects the loads and stores through `address`; false if it escapes.
  static bool collect(Value address, SmallVectorImpl<Operation *> &accesses) {
    for (OpOperand &use : address.getUses()) {
      Operation *user = use.getOwner();
      bool isBase = use.getOperandNumber() == 0;
      if (isa<LoadOp>(user) || (isa<StoreOp>(user) && !isBase) ||
          (isa<AccessOpInterface>(user) && isa<MemRefType>(address.getType())))
        accesses.push_back(user);
      else if (!isa<AdvanceOp, ViewOp>(user) || !isBase ||
               !collect(user->getResult(0), accesses))
        return false;
    }
    return true;
  }

  void addSlots(AllocaOp local) {
    SmallVector<Operation *> accesses;
    if (!collect(local, accesses))
      return;
    SmallVector<Slot> parts;
    SmallVector<size_t> partOf;
    for (Operation *op : accesses) {
      Reference reference = *Reference::of(op);
      std::optional<int64_t> offset =
          (reference.address - Polynomial::symbol(local)).asConstant();
      Type type =
          reference.access.data ? reference.access.data.getType() : Type();
      if (!offset || !type || !type.isIntOrFloat())
        return;
      auto *part = llvm::find_if(parts, [&](const Slot &slot) {
        return *offset < slot.offset + slot.bytes &&
               slot.offset < *offset + reference.bytes;
      });
      partOf.push_back(part - parts.begin());
      if (part == parts.end())
        parts.push_back({local, *offset, reference.bytes, type});
      else if (part->offset != *offset || bitsOf(part->type) != bitsOf(type))
        return;
    }
    for (auto [op, part] : zip(accesses, partOf))
      slotOf[op] = slots.size() + part;
    slots.append(parts);
  }

  /// A variable that was never set reads as zero.
  Value valueOf(size_t slot, Operation *before) {
    return current[slot] ? current[slot]
                         : Builder(before).zero(slots[slot].type);
  }

  Values valuesOf(ArrayRef<size_t> written, Operation *before) {
    return llvm::map_to_vector(
        written, [&](size_t slot) { return valueOf(slot, before); });
  }

  SmallVector<size_t> writtenInside(Operation *parent) {
    llvm::SetVector<size_t, SmallVector<size_t>> written;
    parent->walk([&](AccessOpInterface op) {
      auto slot = slotOf.find(op);
      if (slot != slotOf.end() && op->getNumResults() == 0 &&
          !parent->isAncestor(slots[slot->second].local))
        written.insert(slot->second);
    });
    return written.takeVector();
  }

  void rewriteAccess(Operation *op, size_t slot) {
    Builder builder(op);
    Access access = cast<AccessOpInterface>(op).describe();
    if (access.isWrite)
      current[slot] = builder.bitcast(access.data, slots[slot].type);
    else
      access.data.replaceAllUsesWith(
          builder.bitcast(valueOf(slot, op), access.element));
    dead.push_back(op);
  }

  void rewriteRegions(Operation *op) {
    SmallVector<size_t> written = writtenInside(op);
    Values before = valuesOf(written, op);
    auto assign = [&](ValueRange values) {
      for (auto [slot, value] : zip(written, values.take_back(written.size())))
        current[slot] = value;
    };
    if (!written.empty())
      op = Loop(op) ? addCarried(Loop(op), before).operation()
                    : addResults(op, ValueRange(before).getTypes());
    for (Region &region : op->getRegions())
      for (Block &block : region) {
        assign(Loop(op) ? ValueRange(block.getArguments())
                        : ValueRange(before));
        if (Loop(op))
          for (size_t slot : written)
            current[slot].setLoc(slots[slot].local.getLoc());
        rewrite(block);
        appendYielded(block, valuesOf(written, block.getTerminator()));
      }
    assign(op->getResults());
  }

  void rewrite(Block &block) {
    for (Operation &op : make_early_inc_range(block)) {
      if (auto slot = slotOf.find(&op); slot != slotOf.end())
        rewriteAccess(&op, slot->second);
      else if (op.getNumRegions() != 0)
        rewriteRegions(&op);
    }
  }

  SmallVector<Slot> slots;
  DenseMap<Operation *, size_t> slotOf;
  Values current;
  SmallVector<Operation *> dead;
};

} // namespace

bool promoteLocals(Operation *kernel) { return Promoter().run(kernel); }

} // namespace weft
