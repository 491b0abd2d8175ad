// Moves invariant loads, such as `image->width`, to before the nest, on the
// promise of a guard that no store reaches them.
#include "compiler/analysis/Exact.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/raise/Steps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace weft {
namespace {

/// On a marker: its element is kept in a register, so reads must miss it too.
/// Also on the store that writes it back.
constexpr StringLiteral keptAttr = "weft.kept";

class Hoister {
public:
  Hoister(Loop nest, bool readsAhead)
      : nest(nest), readsAhead(readsAhead), guards(nest.operation()) {
    // A kept cursor's store stands for those that the nest would have made.
    for (StoreOp store : nest->getBlock()->getOps<StoreOp>())
      if (store->hasAttr(keptAttr))
        stores.push_back(*Reference::of(store));
    storesSeen = stores.size();
    llvm::copy_if(referencesIn(nest.operation()), std::back_inserter(stores),
                  [](const Reference &r) { return r.isWrite(); });
  }

  bool run() {
    SmallVector<Operation *> ops;
    nest->walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
    bool changed = false;
    for (Operation *op : ops) {
      if (Loop(op))
        storesBeforeLoop[op] = storesSeen;
      else if (isa<StoreOp>(op))
        ++storesSeen;
      else if (isa<LoadOp, arith::DivSIOp, arith::DivUIOp, arith::RemSIOp,
                   arith::RemUIOp>(op))
        changed |= hoist(op) || hoistFromInnerLoop(op);
    }
    return changed;
  }

  bool keepCursor() {
    SmallVector<Reference, 0> all = referencesIn(nest.operation());
    for (const Reference &store : all) {
      auto isSame = [&](const Reference &r) { return isSamePlace(r, store); };
      auto isAtCursor = [&](const Reference &other) {
        return mayAlias(other, store) &&
               other.address.mentions([&](Value symbol) {
                 Operation *op = withoutExtension(symbol).getDefiningOp();
                 return isa_and_present<LoadOp>(op) && nest.defines(symbol) &&
                        isSame(*Reference::of(op));
               });
      };
      if (store.isWrite() && !nest.defines(store.access.base) &&
          !store.root.getDefiningOp<AllocaOp>() &&
          llvm::any_of(all, isAtCursor) &&
          !mayBeStale(store.access.base, stores.size()) &&
          guards.require(runs(store.op), "no loop is empty")) {
        keep(store, llvm::filter_to_vector<0>(all, isSame));
        return true;
      }
    }
    return false;
  }

private:
  /// Makes the accesses to `element` use a local variable.
  void keep(const Reference &element, ArrayRef<Reference> accesses) {
    Builder builder(nest.operation());
    builder.setLoc(element.op->getLoc());
    Value address = element.access.base;
    Value slot = builder.create<AllocaOp>(address.getType(), element.bytes,
                                          element.bytes);
    builder.create<StoreOp>(element.buildLoad(builder, address), slot,
                            StringAttr(), false);
    builder.create<UnchangedOp>(address, element.bytes, element.typeClass)
        ->setAttr(keptAttr, builder.getUnitAttr());
    builder.setInsertionPointAfter(nest.operation());
    element.buildStore(builder,
                       builder.create<LoadOp>(element.access.element, slot,
                                              StringAttr(), false),
                       address);
    std::prev(builder.getInsertionPoint())
        ->setAttr(keptAttr, builder.getUnitAttr());
    for (const Reference &access : accesses)
      access.op->getOpOperands().back().set(slot);
  }

  /// Whether one of the first `count` stores might change what `value` was
  /// loaded from. Its guard comes too late to keep such a value from trapping.
  bool mayBeStale(Value value, size_t count) const {
    llvm::SetVector<Value> reached;
    reached.insert(value);
    for (size_t i = 0; count != 0 && i < reached.size(); ++i) {
      Operation *op = reached[i].getDefiningOp();
      if (!op)
        continue;
      reached.insert_range(op->getOperands());
      if (std::optional<Reference> load = Reference::of(op))
        for (const Reference &store : ArrayRef(stores).take_front(count))
          if (mayOverlap(*load, store))
            return true;
    }
    return false;
  }

  /// A test that `op` runs at all; null if that cannot be known.
  Value runs(Operation *op) {
    Value test = guards.builder().boolean(true);
    for (Operation *parent = op->getParentOp(); parent != nest->getParentOp();
         parent = parent->getParentOp()) {
      Loop loop(parent);
      if (!loop)
        return {};
      if (!loop.trips())
        continue;
      if (nest.defines(loop.trips()) ||
          mayBeStale(loop.trips(), storesBeforeLoop.lookup(parent)))
        return {};
      test = guards.all(
          test, guards.builder().less(guards.builder().i64(0), loop.trips()));
    }
    return test;
  }

  /// A field that is only read under a condition cannot trap if it shares a
  /// page with one that was read before the nest.
  bool isBesideEarlierRead(const Reference &load) {
    constexpr int64_t near = 128;
    std::optional<int64_t> below, above;
    for (LoadOp other : nest->getBlock()->getOps<LoadOp>()) {
      std::optional<int64_t> gap =
          (load.address - Polynomial::of(other.getAddress())).asConstant();
      if (!gap || *gap <= -near || *gap >= near ||
          !other->isBeforeInBlock(nest.operation()))
        continue;
      std::optional<int64_t> &side = *gap >= 0 ? below : above;
      side = std::min(side.value_or(near), std::abs(*gap));
    }
    if (below.has_value() == above.has_value())
      return below.has_value();
    Builder &builder = guards.builder();
    Value known =
        load.buildAddress(builder, load.address + (below ? -*below : *above));
    Value room =
        builder.create<ReadableBytesOp>(known.getType(), known, !below);
    return guards.require(
        builder.less(builder.i64(below ? *below + load.bytes - 1 : *above),
                     room),
        load.name() + " can be read ahead");
  }

  bool hoist(Operation *op) {
    if (llvm::any_of(op->getOperands(), [&](Value operand) {
          return nest.defines(operand) || mayBeStale(operand, storesSeen);
        }))
      return false;
    std::optional<Reference> load = Reference::of(op);
    bool isExposed = false;
    for (const Reference &store : stores) {
      if (!load || !mayOverlap(*load, store))
        continue;
      if (store.root == load->root)
        return false;
      isExposed = true;
    }
    bool isHarmless =
        load && isInsideObject(load->root, load->address, load->bytes);
    Value address = op->getOperand(0);
    if (!isHarmless && !guards.require(runs(op), "no loop is empty")) {
      if (!load || !readsAhead || !isBesideEarlierRead(*load))
        return false;
      op->setOperand(
          0, guards.builder().create<OpaqueOp>(address.getType(), address));
    }
    op->moveBefore(nest.operation());
    if (isExposed)
      Builder(op).create<UnchangedOp>(address, load->bytes, load->typeClass);
    return true;
  }

  /// A load that starts an uncounted loop, such as a sparse row's end, needs no
  /// guard to leave it if nothing there can change it.
  bool hoistFromInnerLoop(Operation *op) {
    Loop loop(op->getParentOp());
    std::optional<Reference> load = Reference::of(op);
    if (!load || !loop || loop == nest || loop.trips() ||
        loop.defines(op->getOperand(0)) ||
        llvm::any_of(stores, [&](const Reference &store) {
          return loop->isAncestor(store.op) && mayAlias(*load, store);
        }))
      return false;
    op->moveBefore(loop.operation());
    return true;
  }

  Loop nest;
  bool readsAhead;
  Guards guards;
  SmallVector<Reference, 0> stores;
  size_t storesSeen = 0;
  DenseMap<Operation *, size_t> storesBeforeLoop;
};

} // namespace

bool hoistFromNest(Loop nest, bool readsAhead) {
  return Hoister(nest, readsAhead).run();
}

bool keepCursor(Loop nest) {
  return Hoister(nest, /*readsAhead=*/false).keepCursor();
}

/// Whether `access` may spoil what the owner of `marker` holds in a register.
static bool disturbs(const Reference &access, const Reference &marker,
                     Loop nest) {
  if (!marker.op->hasAttr(keptAttr))
    return access.isWrite() && mayOverlap(marker, access);
  // Loads that were moved to before the nest have markers of their own.
  return !nest->getBlock()
              ->findAncestorOpInBlock(*access.op)
              ->isBeforeInBlock(nest.operation()) &&
         !(access.op->hasAttr(keptAttr) && access.address == marker.address) &&
         mayOverlap(marker, access);
}

Refusal guardHoistedLoads(Loop nest) {
  SmallVector<Reference, 0> loads;
  auto markers = llvm::to_vector(nest->getBlock()->getOps<UnchangedOp>());
  for (UnchangedOp marker : markers)
    loads.push_back({.op = marker,
                     .root = rootOf(marker.getAddress()),
                     .address = Polynomial::of(marker.getAddress()),
                     .bytes = static_cast<int64_t>(marker.getBytes()),
                     .typeClass = marker.getTypeClassAttr()});
  // A store may also lie in the iteration that was peeled off the end.
  SmallVector<Reference, 0> all = referencesIn(nest->getParentOp());
  SmallVector<const Reference *> stores;
  for (const Reference &reference : all)
    if (llvm::any_of(loads, [&](const Reference &load) {
          return disturbs(reference, load, nest);
        }))
      stores.push_back(&reference);
  Guards guards(nest.operation());
  for (const Span &span : Span::merge(stores)) {
    SmallVector<const Reference *> group, exposed;
    llvm::copy_if(
        stores, std::back_inserter(group), [&](const Reference *store) {
          return (store->address - span.start).asConstant().has_value();
        });
    for (const Reference &load : loads)
      if (llvm::any_of(group, [&](const Reference *store) {
            return disturbs(*store, load, nest);
          }))
        exposed.push_back(&load);
    bool isInside = llvm::all_of(group, [&](const Reference *store) {
      return nest->isAncestor(store->op) || store->op->hasAttr(keptAttr);
    });
    if (!isInside || !guards.requireDisjoint(group, exposed))
      return Obstacle{"Overlap",
                      span.first->name() + " may change " +
                          exposed.front()->name() +
                          "; read that into a local variable before the loop"};
  }
  for (UnchangedOp marker : markers)
    marker.erase();
  for (const Reference &reference : all)
    reference.op->removeAttr(keptAttr);
  return std::nullopt;
}

} // namespace weft
