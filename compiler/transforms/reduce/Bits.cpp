// Evaluates an iteration for both values of a flag, which takes the flag out of
// the conditions.
//
//   flag = f(flag)  ->  bit = f(0) != f(1) ? bit ^ f(0) : f(0)
#include "compiler/analysis/Ranges.h"
#include "compiler/analysis/Reference.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/reduce/Reduce.h"
#include "compiler/transforms/simplify/Rebuild.h"

using namespace mlir;

namespace weft {

/// The operations between `carried` and its next value, in order.
static SmallVector<Operation *> cycleOf(Loop loop, Value carried) {
  DenseSet<Value> reached{carried}, needed{loop.nextOf(carried)};
  for (Operation &op : loop.body())
    if (op.getNumRegions() != 0 || llvm::any_of(op.getOperands(), [&](Value v) {
          return reached.contains(v);
        }))
      reached.insert_range(op.getResults());
  SmallVector<Operation *> ops;
  for (Operation &op : llvm::reverse(loop.body()))
    if (llvm::any_of(op.getResults(), [&](Value v) {
          return reached.contains(v) && needed.contains(v);
        })) {
      ops.insert(ops.begin(), &op);
      needed.insert_range(op.getOperands());
    }
  return ops;
}

static void carryAsBit(Loop loop, Value carried) {
  SmallVector<Operation *> ops = cycleOf(loop, carried);
  auto isTest = [](Operation *op) {
    auto test = dyn_cast<arith::CmpIOp>(op);
    return test && test.getPredicate() <= arith::CmpIPredicate::ne &&
           constantOf(test.getRhs());
  };
  if (llvm::none_of(ops, isTest) || !llvm::all_of(ops, [](Operation *op) {
        return op->getNumRegions() == 0 && isPure(op);
      }))
    return;

  Builder builder(loop.body().getTerminator());
  Values outcomes;
  for (int64_t state : {0, 1}) {
    IRMapping mapping;
    mapping.map(carried, builder.integer(carried.getType(), state));
    for (Operation *op : ops)
      builder.clone(*op, mapping);
    Value next = mapping.lookup(loop.nextOf(carried));
    if (!Ranges().fits(next, 1, /*isSigned=*/false))
      return;
    outcomes.push_back(builder.compare(Builder::Predicate::ne, next,
                                       builder.zero(next.getType())));
  }
  Value init = loop.initOf(carried);
  Guards guards(loop.operation());
  if (!Ranges().fits(init, 1, /*isSigned=*/false) &&
      (guards.nest().defines(init) ||
       !guards.require(guards.builder().compare(
                           Builder::Predicate::ule, init,
                           guards.builder().integer(init.getType(), 1)),
                       nameOf(carried) + " starts as 0 or 1")))
    return;

  loop = addCarried(loop, Builder(loop.operation()).resize(init, 1));
  Value bit = loop.carried().back();
  bit.setLoc(carried.getLoc());
  appendYielded(
      loop.body(),
      builder.select(builder.create<arith::XOrIOp>(outcomes[0], outcomes[1]),
                     builder.create<arith::XOrIOp>(bit, outcomes[0]),
                     outcomes[0]));
  unsigned bits = bitsOf(carried.getType());
  builder.setInsertionPointToStart(&loop.body());
  carried.replaceAllUsesWith(builder.resize(bit, bits, false));
  loop.resultOf(carried).replaceAllUsesWith(
      Builder::after(loop.operation()).resize(loop.resultOf(bit), bits, false));
}

void carryFlagsAsBits(Loop loop) {
  Block &body = loop.body();
  for (Value carried : Values(loop.carried()))
    if (carried.getType().isInteger() && !carried.getType().isInteger(1))
      carryAsBit(Loop(body.getParentOp()), carried);
}

} // namespace weft
