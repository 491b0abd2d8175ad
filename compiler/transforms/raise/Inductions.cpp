// Replaces carried inductions by functions of the counter.
//
//   loop carry(%p = %a) { ...; next advance(%p, 4) }
//     ->  loop { %p = advance(%a, 4 * %i); ... }
#include "compiler/analysis/Induction.h"
#include "compiler/transforms/raise/Steps.h"
#include "compiler/transforms/simplify/Rebuild.h"

using namespace mlir;

namespace weft {

static Value closedForm(Builder &builder, const Induction &induction,
                        Value init, Value iterations) {
  if (induction.step.empty())
    return init;
  Value step = builder.i64(0);
  for (auto [addend, isSubtracted] : induction.step) {
    Value wide = builder.resize(addend, 64);
    step = isSubtracted ? builder.sub(step, wide) : builder.add(step, wide);
  }
  Value moved = builder.mul(step, iterations);
  if (induction.isPointer)
    return builder.advance(init, moved);
  Value wide = builder.add(builder.resize(init, 64), moved);
  if (wide.getType() == init.getType())
    return wide;
  return builder.create<arith::TruncIOp>(
      init.getType(), wide,
      induction.isExact ? arith::IntegerOverflowFlags::nsw
                        : arith::IntegerOverflowFlags::none);
}

static Value iterationsOf(Builder &builder, Loop loop) {
  return builder.max(loop.trips(), builder.i64(0));
}

/// A result that only the last iteration's counter decides needs no carrying.
static bool sinkResult(Loop loop, Value carried) {
  Value result = loop.resultOf(carried), next = loop.nextOf(carried);
  if (loop.more() || result.use_empty() || !isFunctionOfCounter(next, loop))
    return false;
  Builder builder(loop.operation());
  Value last = valueInIteration(builder, next, loop,
                                builder.sub(loop.trips(), builder.i64(1)));
  Value ran = builder.less(builder.i64(0), loop.trips());
  result.replaceAllUsesWith(builder.select(ran, last, loop.initOf(carried)));
  return true;
}

bool replaceInductions(Loop loop) {
  SmallVector<std::pair<Value, Induction>> inductions;
  bool changed = false;
  for (Value carried : loop.carried()) {
    if (carried.use_empty())
      changed |= sinkResult(loop, carried);
    else if (std::optional<Induction> induction = Induction::of(carried))
      inductions.emplace_back(carried, *induction);
  }
  for (auto &[carried, induction] : inductions) {
    Builder builder(loop.operation());
    Value init = loop.initOf(carried);
    if (!loop.more())
      loop.resultOf(carried).replaceAllUsesWith(
          closedForm(builder, induction, init, iterationsOf(builder, loop)));
    builder.setInsertionPointToStart(&loop.body());
    builder.setLoc(carried.getLoc());
    carried.replaceAllUsesWith(
        closedForm(builder, induction, init, loop.counter()));
  }
  return changed || !inductions.empty();
}

} // namespace weft
