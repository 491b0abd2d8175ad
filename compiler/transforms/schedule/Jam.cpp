// The copies take turns from one shared loop to the next. A triangular loop is
// first cut into the part that they share and each one's own.
//
//   for i { A; for k < i { B }; C }
//     ->  for i by 2 { A0; A1; for k < i { B0; B1 }; C0; B1(k = i); C1 }
#include "compiler/transforms/schedule/Jam.h"

#include "compiler/analysis/Shape.h"
#include "compiler/transforms/schedule/Schedule.h"
#include "compiler/transforms/unroll/Unroll.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace weft {
namespace {

/// Whether `op` is a loop, or a branch around one, that all of `rows` run
/// alike.
bool isSharedControl(Operation *op, Loop rows) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return isShared(loop.getUpperBound(), rows);
  return isa<scf::IfOp>(op) && !Loop::inside(op).empty() &&
         isShared(op->getOperand(0), rows);
}

/// Clones the body of a loop once for each mapping, side by side.
class Jammer {
public:
  Jammer(Builder &builder, Loop rows, MutableArrayRef<IRMapping> copies)
      : builder(builder), rows(rows), copies(copies) {}

  Values clone(Block &block) {
    SmallVector<Operation *> waiting;
    for (Operation &op : block) {
      if (&op != block.getTerminator() && !isSharedControl(&op, rows)) {
        waiting.push_back(&op);
        continue;
      }
      for (IRMapping &copy : copies)
        for (Operation *own : waiting)
          builder.clone(*own, copy);
      waiting.clear();
      if (&op != block.getTerminator())
        distribute(op.getResults(), share(&op)->getResults());
    }
    return gather(block.getTerminator()->getOperands());
  }

private:
  Values gather(ValueRange values) {
    Values all;
    for (IRMapping &copy : copies)
      for (Value value : values)
        all.push_back(copy.lookupOrDefault(value));
    return all;
  }

  void distribute(ValueRange from, ValueRange all) {
    for (auto [i, copy] : enumerate(copies))
      copy.map(from, all.slice(i * from.size(), from.size()));
  }

  Operation *share(Operation *op) {
    if (Loop loop{op}) {
      Operation *shared = builder.forLoop(
          copies[0].lookupOrDefault(loop.trips()), gather(loop.inits()),
          [&](Value counter, ValueRange carried) {
            for (IRMapping &copy : copies)
              copy.map(loop.counter(), counter);
            distribute(loop.carried(), carried);
            return clone(loop.body());
          });
      shared->setLoc(op->getLoc());
      shared->setDiscardableAttrs(op->getDiscardableAttrDictionary());
      return shared;
    }
    auto branch = cast<scf::IfOp>(op);
    SmallVector<Type> types;
    for (size_t i = 0; i < copies.size(); ++i)
      llvm::append_range(types, op->getResultTypes());
    auto shared = builder.create<scf::IfOp>(
        types, copies[0].lookupOrDefault(branch.getCondition()));
    OpBuilder::InsertionGuard guard(builder);
    for (auto [from, to] : zip(op->getRegions(), shared->getRegions()))
      if (!from.empty()) {
        builder.createBlock(&to);
        builder.create<scf::YieldOp>(clone(from.front()));
      }
    return shared;
  }

  Builder &builder;
  Loop rows;
  MutableArrayRef<IRMapping> copies;
};

/// When `Jammer` runs `op`.
Time timeOf(Operation *op, Loop rows) {
  Time time;
  for (Block *block = &rows.body();;) {
    Operation *outer = block->findAncestorOpInBlock(*op);
    int64_t passed = std::count_if(
        block->begin(), outer->getIterator(),
        [&](Operation &other) { return isSharedControl(&other, rows); });
    bool isJammed = isSharedControl(outer, rows);
    time.emplace_back(2 * passed + (isJammed ? 1 : 0));
    if (!isJammed)
      return time;
    if (Loop loop{outer})
      time.push_back(Polynomial::symbol(loop.counter()));
    Region &first = outer->getRegion(0);
    block = first.isAncestor(op->getParentRegion())
                ? &first.front()
                : &outer->getRegion(1).front();
  }
}

void squareOffAll(Operation *root, Loop rows, int64_t margin,
                  function_ref<void(Loop)> onBorder) {
  for (Loop inner : Loop::inside(root)) {
    std::optional<Extent> extent = Extent::of(inner, rows);
    if (extent && extent->isRagged()) {
      auto [common, border] = squareOff(*extent, margin);
      onBorder(border);
      inner = common;
    }
    squareOffAll(inner.operation(), rows, margin, onBorder);
  }
}

/// Builds the loop over groups, around one over their rows, with triangles cut.
Loop buildGroups(Loop loop, Jam jam, function_ref<void(Loop)> onBorder) {
  Loop groups =
      splitOff(loop, jam.rows, [&](Builder &builder, Value first, ValueRange) {
        Loop rows = cloneRange(builder, loop, first, builder.i64(jam.rows), {});
        squareOffAll(rows.operation(), rows, jam.margin, onBorder);
        cancelTrips(rows.operation());
        return Values();
      });
  groups->setAttr(stripsAttr,
                  Builder(loop.operation()).getI64IntegerAttr(jam.rows));
  return groups;
}

/// Tries `jam` on a copy of `loop`.
bool keepsOrder(Loop loop, Jam jam) {
  Loop trial(Builder(loop.operation()).clone(*loop.operation()));
  Loop groups = buildGroups(trial, jam, [](Loop) {});
  Loop rows = Loop::inside(groups.operation()).front();
  bool isRight = Conflicts(rows).keepOrder(
      [&](const Reference &reference) { return timeOf(reference.op, rows); });
  groups->erase();
  trial->erase();
  return isRight;
}

} // namespace

bool canJam(Loop loop) {
  auto visit = [&](Operation *op) {
    if (op == loop.operation() || (!Loop(op) && Loop::inside(op).empty()))
      return WalkResult::advance();
    bool isCommon = Loop(op) ? Extent::of(Loop(op), loop).has_value()
                             : isSharedControl(op, loop);
    return isCommon ? WalkResult::advance() : WalkResult::interrupt();
  };
  return isPlain(loop) && !loop->walk(visit).wasInterrupted();
}

std::optional<Jam> proveJam(Loop loop, int64_t rows) {
  Jam jam{rows};
  if (!canJam(loop))
    return std::nullopt;
  if (loop->hasAttr(attr::independent))
    return jam;
  if (!keepsOrder(loop, jam) && !keepsOrder(loop, jam = {rows, 1}))
    return std::nullopt;
  Conflicts conflicts(loop);
  loop.body().walk([&](scf::ForOp inner) {
    std::optional<Extent> extent = Extent::of(Loop(inner), loop);
    if (inner->hasAttr(attr::independent) &&
        !(extent && extent->lower == 0 && conflicts.keepApart(Loop(inner))))
      inner->removeAttr(attr::independent);
  });
  return jam;
}

Loop unrollAndJam(Loop loop, Jam jam, function_ref<void(Loop)> onBorder) {
  Loop groups = buildGroups(loop, jam, onBorder);
  Loop rows = Loop::inside(groups.operation()).front();
  Builder builder(rows.operation());
  SmallVector<IRMapping> copies(jam.rows);
  for (auto [i, copy] : enumerate(copies))
    copy.map(rows.counter(), builder.i64(static_cast<int64_t>(i)));
  Jammer(builder, rows, copies).clone(rows.body());
  rows->erase();
  return groups;
}

} // namespace weft
