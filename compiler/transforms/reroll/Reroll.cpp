// Matches what each store of a run computes against what the first does.
//
//   for i < n { y[2*i] = f(x[2*i]); y[2*i + 1] = f(x[2*i + 1]) }
//     ->  for i < 2 * n { y[i] = f(x[i]) }
#include "compiler/transforms/reroll/Reroll.h"

#include "compiler/transforms/guards/Guards.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace weft {
namespace {

using References = SmallVector<Reference, 0>;

/// For each array, its stores in the order in which the loop moves. Empty
/// unless all have the same number, which fill their stride.
SmallVector<References> findRuns(Loop loop) {
  SmallVector<References> runs;
  for (const Reference &store : referencesIn(loop.operation())) {
    if (!store.isWrite())
      continue;
    auto *run = llvm::find_if(runs, [&](const References &other) {
      return (store.address - other[0].address).asConstant().has_value();
    });
    (run == runs.end() ? runs.emplace_back() : *run).push_back(store);
  }
  for (References &run : runs) {
    int64_t stride =
        run[0].address.coefficientOf(loop.counter()).asConstant().value_or(0);
    int64_t step = stride < 0 ? -run[0].bytes : run[0].bytes;
    llvm::stable_sort(run, [&](const Reference &lhs, const Reference &rhs) {
      return (lhs.address - rhs.address).constantTerm() * step < 0;
    });
    if (run.size() < 2 || run.size() != runs[0].size() ||
        stride != step * std::ssize(run))
      return {};
  }
  return runs;
}

class Reroller {
public:
  Reroller(Loop loop, int64_t factor)
      : loop(loop), factor(factor), twins(factor) {}

  /// Whether `other` does for member `member` what `first` does for member 0.
  bool match(Operation *first, Operation *other, int64_t member) {
    if (auto [known, isNew] = twins[member].try_emplace(first, other); !isNew)
      return known->second == other;
    if (first->getName() != other->getName() || first->getNumRegions() != 0 ||
        first->getAttrDictionary() != other->getAttrDictionary() ||
        first->getResultTypes() != other->getResultTypes())
      return false;
    Values lhs(first->getOperands()), rhs(other->getOperands());
    if (std::optional<Reference> reference = Reference::of(first)) {
      std::optional<int64_t> step = stepOf(*reference);
      if (!step ||
          Reference::of(other)->address != reference->address + *step * member)
        return false;
      lhs.pop_back();
      rhs.pop_back();
    }
    return llvm::all_of_zip(lhs, rhs, [&](Value left, Value right) {
      if (!loop.defines(left) || !loop.defines(right))
        return left == right;
      return left.getDefiningOp() && right.getDefiningOp() &&
             match(left.getDefiningOp(), right.getDefiningOp(), member);
    });
  }

  /// Guards that the members can run one after the other.
  bool canReorder() {
    References planned;
    for (int64_t member = 0; member < factor; ++member)
      for (Operation &op : loop.body())
        if (Operation *twin = twins[member].lookup(&op))
          if (std::optional<Reference> reference = Reference::of(twin))
            planned.push_back(*reference);
    SmallVector<Window, 0> windows;
    for (auto [i, early] : enumerate(planned))
      for (const Reference &late : drop_begin(planned, i + 1))
        if (late.op->isBeforeInBlock(early.op) &&
            (early.isWrite() || late.isWrite()) && mayOverlap(early, late))
          widen(windows, early, late);
    Guards guards(loop.operation());
    return llvm::all_of(windows, [&](const Window &window) {
      return guards.require(
          guards.outside(window.distance, window.begin, window.end),
          window.claim);
    });
  }

  Rerolled rebuild() {
    Builder builder(loop.operation());
    Value trips = builder.mul(builder.max(loop.trips(), builder.i64(0)),
                              builder.i64(factor));
    Operation *rolled = builder.forLoop(trips, {}, [&](Value i, ValueRange) {
      IRMapping mapping;
      for (Operation &op : loop.body()) {
        if (!twins[0].contains(&op))
          continue;
        Value address;
        if (std::optional<Reference> reference = Reference::of(&op))
          address = reference->buildAddress(
              builder, reference->address.substitute(loop.counter(), 0) +
                           Polynomial::symbol(i) * *stepOf(*reference));
        Operation *copy = builder.clone(op, mapping);
        if (address)
          copy->getOpOperands().back().set(address);
      }
      return Values();
    });
    rolled->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
    // A pragma's promise was about whole iterations.
    rolled->removeAttr(attr::independent);
    loop->erase();
    return {Loop(rolled), factor};
  }

private:
  /// Two arrays must not be a distance in `[begin, end)` apart.
  struct Window {
    Polynomial distance;
    int64_t begin, end;
    std::string claim;
  };

  static void widen(SmallVectorImpl<Window> &windows, const Reference &early,
                    const Reference &late) {
    Polynomial distance = late.address - early.address;
    int64_t offset = distance.constantTerm();
    Window window{distance - offset, 1 - late.bytes - offset,
                  early.bytes - offset,
                  nameOf(early.root) + " and " + nameOf(late.root) +
                      " are a safe distance apart"};
    for (Window &other : windows)
      if (other.distance == window.distance) {
        other.begin = std::min(other.begin, window.begin);
        other.end = std::max(other.end, window.end);
        return;
      }
    windows.push_back(window);
  }

  /// How far it moves from one member to the next.
  std::optional<int64_t> stepOf(const Reference &reference) const {
    std::optional<int64_t> stride =
        reference.address.coefficientOf(loop.counter()).asConstant();
    if (!stride || reference.bytes == 0 ||
        *stride % (factor * reference.bytes) != 0 ||
        loop.defines(reference.root) ||
        loop.defines(reference.address.substitute(loop.counter(), 0)))
      return std::nullopt;
    return *stride / factor;
  }

  Loop loop;
  int64_t factor;
  /// For each member, its operation for each of member 0's.
  SmallVector<DenseMap<Operation *, Operation *>> twins;
};

} // namespace

bool storesRuns(Loop loop) {
  return loop.isInnermost() && !loop.more() && loop.carried().empty() &&
         !findRuns(loop).empty();
}

Rerolled reroll(Loop loop) {
  if (!storesRuns(loop) || !llvm::all_of(loop.body(), [](Operation &op) {
        return op.getNumRegions() == 0 && !isa<DomainErrorOp>(op);
      }))
    return {};
  SmallVector<References> runs = findRuns(loop);
  Reroller reroller(loop, std::ssize(runs[0]));
  for (const References &run : runs)
    for (auto [member, store] : enumerate(run))
      if (!reroller.match(run[0].op, store.op, static_cast<int64_t>(member)))
        return {};
  return reroller.canReorder() ? reroller.rebuild() : Rerolled();
}

} // namespace weft
