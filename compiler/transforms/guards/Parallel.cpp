// Establishes, by analysis and guards, that a loop's iterations are
// independent.
#include "compiler/transforms/guards/Parallel.h"

#include "compiler/transforms/guards/Guards.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace weft {
namespace {

using Array = SmallVector<const Reference *>;

/// Calls `test` on each pair that could conflict, until it refuses one.
template <typename Test>
Refusal onConflicts(const Array &lhs, const Array &rhs, Test test) {
  for (auto [i, left] : enumerate(lhs))
    for (const Reference *right :
         ArrayRef(rhs).drop_front(&lhs == &rhs ? i : 0))
      if ((left->isWrite() || right->isWrite()) && mayAlias(*left, *right))
        if (Refusal refusal = test(*left, *right))
          return refusal;
  return std::nullopt;
}

Obstacle carried(const Reference &lhs, const Reference &rhs) {
  return {"Dependence",
          lhs.name() == rhs.name()
              ? "several iterations may write the same " + lhs.name()
              : lhs.name() + " and " + rhs.name() +
                    " may be the same element in different iterations"};
}

class Prover {
public:
  Prover(Loop loop, bool isWary, ArrayRef<Operation *> ignored = {})
      : loop(loop), isWary(isWary), guards(loop.operation()),
        all(referencesIn(loop.operation())) {
    // Each iteration has its own local variables.
    llvm::erase_if(all, [&](const Reference &r) {
      return llvm::is_contained(ignored, r.op) ||
             (r.root && r.root.getDefiningOp<AllocaOp>() &&
              loop.defines(r.root));
    });
    for (const Reference &reference : all)
      arrays[reference.root].push_back(&reference);
    classes.grow(arrays.size());
  }

  Refusal run() {
    // Real dependences first: they need no guards built to be found.
    for (const auto &[root, array] : arrays)
      if (Refusal refusal =
              onConflicts(array, array, [&](auto &lhs, auto &rhs) -> Refusal {
                Dependence dependence(lhs, rhs);
                if (dependence.along(loop).isCarried() ||
                    !guards.require(dependence, lhs))
                  return carried(lhs, rhs);
                return std::nullopt;
              }))
        return refusal;
    if (Refusal refusal = separateAll())
      return refusal;
    loop->setAttr(attr::independent, guards.builder().getUnitAttr());
    return std::nullopt;
  }

  Refusal separateAll() {
    for (unsigned i = 0; i < arrays.size(); ++i)
      for (unsigned j = 0; j < i; ++j)
        if (Refusal refusal = separate(i, j))
          return refusal;
    record();
    return std::nullopt;
  }

private:
  const Array &array(unsigned number) {
    return (arrays.begin() + number)->second;
  }

  bool visitsOnce(const Reference &reference) const {
    return llvm::all_of(Loop::nestAround(reference.op), [&](Loop around) {
      return !loop->isAncestor(around.operation()) ||
             reference.address.mentions(around.counter());
    });
  }

  Value disjoint(const Span &lhs, const Span &rhs) {
    if (Value test = guards.disjoint(lhs, rhs))
      return test;
    return guards.any(guards.disjointRows(lhs, rhs),
                      guards.disjointRows(rhs, lhs));
  }

  /// Guards that two arrays are apart, or the same if the loop works in place.
  Refusal separate(unsigned first, unsigned second) {
    const Array &lhs = array(first), &rhs = array(second);
    Array left, right;
    bool worksInPlace = true;
    onConflicts(lhs, rhs, [&](const Reference &a, const Reference &b) {
      left.push_back(&a);
      right.push_back(&b);
      worksInPlace &= a.root && b.root && isSamePlace(a, b.rebased(a));
      worksInPlace &= !isWary || (visitsOnce(a) && visitsOnce(b));
      return Refusal();
    });
    if (left.empty())
      return std::nullopt;
    Value test = guards.builder().boolean(true);
    std::vector<Span> others = Span::merge(right);
    for (const Span &a : Span::merge(left))
      for (const Span &b : others)
        test = guards.all(test, disjoint(a, b));
    if (test && worksInPlace) {
      Polynomial gap = left[0]->address - right[0]->address;
      test = guards.any(test, guards.within(gap, 0, 0));
      classes.join(first, second);
    }
    if (guards.require(test, nameOf(left[0]->root) + " and " +
                                 nameOf(right[0]->root) +
                                 (worksInPlace ? " are equal or" : "") +
                                 " do not overlap"))
      return std::nullopt;
    return Obstacle{"Overlap", describeOverlap(*left[0], *right[0])};
  }

  void record() {
    Builder &builder = guards.builder();
    // What was shown for a loop further out covers more, and stays.
    if (llvm::all_of(all, [&](const Reference &r) {
          return r.array && r.array[0] == all[0].array[0];
        }))
      return;
    int64_t proof = countProofs(
        guards.nest()->getParentWithTrait<OpTrait::IsIsolatedFromAbove>());
    for (unsigned i = 0; i < arrays.size(); ++i)
      for (const Reference *reference : array(i))
        reference->op->setAttr(arrayAttr, builder.getDenseI64ArrayAttr(
                                              {proof, classes.findLeader(i)}));
  }

  Loop loop;
  /// The loop may be dependent, so allowing arrays to be equal has a price.
  bool isWary;
  Guards guards;
  SmallVector<Reference, 0> all;
  llvm::MapVector<Value, Array> arrays;
  llvm::IntEqClasses classes;
};

} // namespace

int64_t countProofs(Operation *root) {
  int64_t count = 0;
  root->walk([&](Operation *op) {
    if (auto array = op->getAttrOfType<DenseI64ArrayAttr>(arrayAttr))
      count = std::max(count, array[0] + 1);
  });
  return count;
}

Refusal separateArrays(Loop loop) {
  return Prover(loop, /*isWary=*/true).separateAll();
}

Refusal proveIndependent(Loop loop, ArrayRef<Operation *> ignored) {
  return loop->hasAttr(attr::independent)
             ? std::nullopt
             : Prover(loop, /*isWary=*/false, ignored).run();
}

} // namespace weft
