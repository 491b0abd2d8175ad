// An order is wrong if isl finds two instances that conflict, and that it runs
// the other way round from the source.
#include "compiler/transforms/schedule/Conflicts.h"

#include "compiler/ir/Limits.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/guards/Parallel.h"

using namespace mlir;

namespace weft {

using Kind = Relation::Kind;

Relation along(Loop loop, Kind kind) {
  Polynomial counter = Polynomial::symbol(loop.counter());
  return {counter, kind, counter};
}

Conflict::Conflict(const Reference &first, const Reference &second, Loop scope,
                   const Reference *model)
    : first(first), second(second), scope(scope),
      aligned(first.root == second.root ? second : second.rebased(first)),
      dependence(first, aligned, model) {}

bool Conflict::isOrdered(ArrayRef<Relation> relations) const {
  if (!relations.empty() && !meets(relations))
    return false;
  SmallVector<Relation> given(relations);
  for (Loop loop : Loop::nestAround(first.op)) {
    if (!scope->isAncestor(loop.operation()) || !loop->isAncestor(second.op))
      continue;
    given.push_back(along(loop, Kind::Less));
    if (meets(given))
      return true;
    given.back().kind = Kind::Equal;
  }
  // References lie in program order.
  return &first < &second && meets(given);
}

bool Conflict::isCarried() const { return meets(along(scope, Kind::Less)); }

/// The access of an array that lies in the most loops.
static const Reference *deepestOf(ArrayRef<Reference> all, Value root) {
  auto depthOf = [&](const Reference &reference) {
    return reference.root == root ? Loop::nestAround(reference.op).size() : 0;
  };
  return llvm::max_element(all,
                           [&](const Reference &lhs, const Reference &rhs) {
                             return depthOf(lhs) < depthOf(rhs);
                           });
}

Conflicts::Conflicts(Loop scope)
    : all(referencesIn(scope.operation())), scope(scope) {
  // Each iteration has its own such variables, which an order cannot express.
  bool hasLocals = scope->walk([](AllocaOp) { return WalkResult::interrupt(); })
                       .wasInterrupted();
  if (hasLocals ||
      llvm::any_of(all, [](const Reference &r) { return r.bytes == 0; }) ||
      separateArrays(scope))
    return;
  all = referencesIn(scope.operation());
  Guards guards(scope.operation());
  unsigned pairs = 0;
  for (auto [i, first] : enumerate(all))
    for (const Reference &second : drop_begin(all, i)) {
      if ((!first.isWrite() && !second.isWrite()) || !mayAlias(first, second))
        continue;
      // Each takes several questions.
      if (++pairs > limits::solvedPairs / 4)
        return;
      const Reference *model = deepestOf(all, first.root);
      const Conflict &conflict =
          found.emplace_back(first, second, scope, model);
      if (!guards.require(conflict.dependence, first))
        return;
      if (!conflict.meets())
        found.pop_back();
      else if (&first != &second)
        found.emplace_back(second, first, scope, model);
    }
  isKnown = true;
}

bool Conflicts::keepOrder(function_ref<Time(const Reference &)> timeOf) const {
  auto isKept = [&](const Conflict &conflict) {
    SmallVector<Relation> given;
    Time firsts = timeOf(conflict.first), seconds = timeOf(conflict.second);
    for (auto [first, second] : zip(firsts, seconds)) {
      if (first.asConstant() && second.asConstant()) {
        if (first == second)
          continue;
        return first.constantTerm() < second.constantTerm() ||
               !conflict.isOrdered(given);
      }
      given.push_back({first, Kind::Greater, second});
      if (conflict.isOrdered(given))
        return false;
      given.back().kind = Kind::Equal;
    }
    return true;
  };
  return isKnown && llvm::all_of(found, isKept);
}

static bool isInside(const Conflict &conflict, Loop loop) {
  return loop->isAncestor(conflict.first.op) &&
         loop->isAncestor(conflict.second.op);
}

bool Conflicts::keepApart(Loop inner) const {
  return isKnown && llvm::none_of(found, [&](const Conflict &conflict) {
           return isInside(conflict, inner) &&
                  conflict.meets(along(inner, Kind::Less));
         });
}

bool Conflicts::arePlainIn(Loop inner) const {
  SmallVector<Relation> together;
  for (Loop loop : Loop::nestAround(inner.operation()))
    if (scope->isAncestor(loop.operation()))
      together.push_back(along(loop, Kind::Equal));
  return isKnown && llvm::none_of(found, [&](const Conflict &conflict) {
           return isInside(conflict, inner) && conflict.first.isWrite() &&
                  !(conflict.first.address - conflict.second.address)
                       .asConstant() &&
                  conflict.isOrdered(together);
         });
}

} // namespace weft
