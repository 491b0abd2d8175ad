// Replaces carried inductions by functions of the counter.
//
//   loop carry(%p = %a) { ...; next advance(%p, 4) }
//     ->  loop { %p = advance(%a, 4 * %i); ... }
#include "compiler/analysis/Conditions.h"
#include "compiler/analysis/Exact.h"
#include "compiler/analysis/Induction.h"
#include "compiler/analysis/Reference.h"
#include "compiler/transforms/guards/Guards.h"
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

/// `p = base + i + 1` at the end of the body makes `p` equal to `base + i` at
/// its start, if `p` begins as `base`.
static bool replaceReset(Loop loop, Value carried) {
  Value next = Conditions(loop.more()).resolve(loop.nextOf(carried));
  if (!carried.getType().isInteger() || !loop.defines(next) ||
      !isFunctionOfCounter(next, loop))
    return false;
  ExactReader reader;
  Polynomial ahead = reader.read(next),
             start = reader.read(loop.initOf(carried));
  // Bounds on any other symbol would not cover the iteration before the first.
  auto isOpaque = [&](const Polynomial &value) {
    return loop.defines(value.substitute(loop.counter(), 0));
  };
  if (isOpaque(ahead) || llvm::any_of(reader.provisos, isOpaque))
    return false;
  Polynomial gap = ahead.substitute(loop.counter(), -1) - start;
  // What the counter is hidden in, such as `i >> 2`, has not been moved back.
  if (loop.defines(gap))
    return false;
  // A pointer that was set before the region can only be compared when it runs.
  // One that the body also uses is a previous row, and may well start
  // elsewhere.
  if (gap != 0 && (!next.hasOneUse() || !next.getDefiningOp<AdvanceOp>() ||
                   loop.isInnermost() ||
                   !haveOneOrigin(rootOf(next), rootOf(loop.initOf(carried)))))
    return false;
  Guards guards(loop.operation());
  Value test = guards.within(gap, 0, 0);
  for (const Polynomial &proviso : reader.provisos)
    test = guards.all(
        test, guards.nonNegative(proviso.substitute(loop.counter(), -1)));
  if (!guards.require(test, nameOf(carried) + " moves in even steps"))
    return false;
  Builder builder(&loop.body().front());
  builder.setLoc(carried.getLoc());
  Value before = builder.sub(loop.counter(), builder.i64(1));
  carried.replaceAllUsesWith(valueInIteration(builder, next, loop, before));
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
    else
      changed |= replaceReset(loop, carried);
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

// for (i = 0, j = n - 1; i < n; j = i++)  ->  j is i == 0 ? n - 1 : i - 1
bool replaceTrailers(Loop loop) {
  bool changed = false;
  for (Value carried : loop.carried()) {
    Value next = loop.nextOf(carried);
    // A choice of pointers would hide how far apart two rows are.
    if (loop.more() || next.getDefiningOp<AdvanceOp>() || !loop.defines(next) ||
        !isFunctionOfCounter(next, loop))
      continue;
    bool isIndex =
        llvm::any_of(referencesIn(loop.operation()), [&](const Reference &r) {
          return r.address.mentions(
              [&](Value symbol) { return carriedBehind(symbol) == carried; });
        });
    if (!isIndex)
      continue;
    Builder builder(&loop.body().front());
    Value isFirst = builder.less(loop.counter(), builder.i64(1));
    Value before = valueInIteration(
        builder, next, loop, builder.sub(loop.counter(), builder.i64(1)));
    carried.replaceAllUsesWith(
        builder.select(isFirst, loop.initOf(carried), before));
    changed = true;
  }
  return changed;
}

} // namespace weft
