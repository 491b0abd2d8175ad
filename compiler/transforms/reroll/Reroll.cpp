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
/// One operation for each member of a run.
using Family = SmallVector<Operation *>;

int64_t strideOf(const Reference &reference, Loop loop) {
  return reference.address.coefficientOf(loop.counter()).constantTerm();
}

/// For each array, its stores in the order in which the loop moves.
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
    bool isDownward = strideOf(run[0], loop) < 0;
    llvm::stable_sort(run, [&](const Reference &lhs, const Reference &rhs) {
      int64_t gap = (rhs.address - lhs.address).constantTerm();
      return isDownward ? gap < 0 : gap > 0;
    });
  }
  return runs;
}

/// What a loop adds to the one integer that it carries, in the order in which
/// the loop moves over what they read. Empty if it carries anything else.
Family findAddends(Loop loop) {
  if (loop.carried().size() != 1 || !loop.carried()[0].hasOneUse())
    return {};
  Values parts{loop.yielded()[0]};
  SmallVector<std::pair<int64_t, Operation *>> addends;
  bool addsToItself = false;
  while (!parts.empty()) {
    Value part = parts.pop_back_val();
    Operation *op = part.getDefiningOp(), *source = op;
    if (part == loop.carried()[0]) {
      addsToItself = true;
      continue;
    }
    if (isa_and_present<arith::AddIOp>(op) && part.hasOneUse()) {
      llvm::append_range(parts, op->getOperands());
      continue;
    }
    while (source && !isa<LoadOp>(source)) {
      auto moving = llvm::find_if(source->getOperands(),
                                  [&](Value v) { return loop.defines(v); });
      source =
          moving == source->operand_end() ? nullptr : (*moving).getDefiningOp();
    }
    if (!source || !loop.defines(part))
      return {};
    Reference load = *Reference::of(source);
    int64_t way = strideOf(load, loop) < 0 ? -1 : 1;
    addends.emplace_back((load.address * way).constantTerm(), op);
  }
  if (!addsToItself)
    return {};
  llvm::stable_sort(addends, llvm::less_first());
  return llvm::to_vector(llvm::make_second_range(addends));
}

/// Each run of stores, then the addends. Empty unless these are all that the
/// loop does, and all have the same number of members.
SmallVector<Family> findFamilies(Loop loop) {
  if (!loop.isInnermost() || loop.more())
    return {};
  SmallVector<Family> families;
  for (const References &run : findRuns(loop)) {
    if (std::abs(strideOf(run[0], loop)) != run[0].bytes * std::ssize(run))
      return {};
    families.push_back(
        llvm::map_to_vector(run, [](const Reference &r) { return r.op; }));
  }
  if (!loop.carried().empty())
    families.push_back(findAddends(loop));
  for (const Family &family : families)
    if (family.size() < 2 || family.size() != families[0].size())
      return {};
  return families;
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

  /// `addend` is member 0's, if the loop sums.
  Rerolled rebuild(Operation *addend) {
    Builder builder(loop.operation());
    Value trips = builder.mul(builder.max(loop.trips(), builder.i64(0)),
                              builder.i64(factor));
    Operation *rolled =
        builder.forLoop(trips, loop.inits(), [&](Value i, ValueRange sum) {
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
          if (!addend)
            return Values();
          return Values{
              builder.add(sum[0], mapping.lookup(addend->getResult(0)))};
        });
    rolled->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
    // A pragma's promise was about whole iterations.
    rolled->removeAttr(attr::independent);
    loop->replaceAllUsesWith(rolled);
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

bool mayReroll(Loop loop) { return !findFamilies(loop).empty(); }

Rerolled reroll(Loop loop) {
  SmallVector<Family> families = findFamilies(loop);
  if (families.empty() || !llvm::all_of(loop.body(), [](Operation &op) {
        return op.getNumRegions() == 0 && !isa<DomainErrorOp>(op);
      }))
    return {};
  Reroller reroller(loop, std::ssize(families[0]));
  for (const Family &family : families)
    for (auto [member, op] : llvm::enumerate(family))
      if (!reroller.match(family[0], op, static_cast<int64_t>(member)))
        return {};
  if (!reroller.canReorder())
    return {};
  return reroller.rebuild(loop.carried().empty() ? nullptr
                                                 : families.back()[0]);
}

} // namespace weft
