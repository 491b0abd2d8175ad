// Reads a row's own factors once for the row, where costly arithmetic on them
// would otherwise be repeated for each element.
//
//   for f { for i { x[f][i] /= sqrt(v[f]) } }
//     ->  for f { t = v[f]; for i { x[f][i] /= sqrt(t) } }
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/raise/Steps.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace weft {

/// Whether `value` reaches a library function with nothing else from `row`.
static bool feedsFunction(Value value, Loop row, unsigned depth = 0) {
  constexpr unsigned deepest = 3;
  return depth <= deepest &&
         llvm::any_of(value.getUsers(), [&](Operation *user) {
           if (user->getNumRegions() != 0 || user->getNumResults() != 1 ||
               llvm::any_of(user->getOperands(), [&](Value operand) {
                 return operand != value && row.defines(operand);
               }))
             return false;
           return isa<math::MathDialect>(user->getDialect()) ||
                  feedsFunction(user->getResult(0), row, depth + 1);
         });
}

void hoistRowFactors(Loop nest) {
  SmallVector<Reference, 0> all = referencesIn(nest.operation());
  for (const Reference &load : all) {
    Loop row(load.op->getParentOp());
    if (load.isWrite() || !row || row == nest || !row.isInnermost() ||
        !row.trips() || nest.defines(row.trips()) ||
        row.defines(load.access.base) || !feedsFunction(load.access.data, row))
      continue;
    SmallVector<const Reference *> stores;
    for (const Reference &store : all)
      if (store.isWrite() && row->isAncestor(store.op) && mayAlias(load, store))
        stores.push_back(&store);
    Guards guards(nest.operation());
    if (llvm::none_of(
            stores,
            [&](const Reference *store) { return store->root == load.root; }) &&
        guards.requireDisjoint({&load}, stores) &&
        guards.require(guards.nonNegative(Polynomial::of(row.trips()) - 1),
                       "no loop is empty"))
      load.op->moveBefore(row.operation());
  }
}

} // namespace weft
