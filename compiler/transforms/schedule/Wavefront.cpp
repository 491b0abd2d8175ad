// In step s, row r runs the columns from s * tile - r * lag. Its accesses are
// runs of elements, so lanes that hold rows can transpose them.
#include "compiler/transforms/schedule/Wavefront.h"

#include "compiler/transforms/schedule/Schedule.h"
#include "compiler/transforms/unroll/Unroll.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace weft {

using Kind = Relation::Kind;

bool holdsRecurrence(Loop inner) {
  SmallVector<Reference, 0> all = referencesIn(inner.operation());
  for (const Reference &store : all) {
    Polynomial step = store.address.coefficientOf(inner.counter());
    if (store.isWrite() && step != 0 &&
        llvm::any_of(all, [&](const Reference &load) {
          return !load.isWrite() && load.address == store.address - step;
        }))
      return true;
  }
  return false;
}

/// It is not negative, so equal values have equal bits.
static bool isMagnitude(Value value) {
  auto square = value.getDefiningOp<arith::MulFOp>();
  return value.getDefiningOp<math::AbsFOp>() ||
         (square && square.getLhs() == square.getRhs());
}

/// Whether `carried` ends the same in any order of its loop's iterations.
static bool isOrderless(Value carried) {
  Loop loop = Loop::carrying(carried);
  Operation *op = loop.nextOf(carried).getDefiningOp();
  if (!op || !op->hasOneUse() ||
      !llvm::is_contained(op->getOperands(), carried))
    return false;
  if (auto sum = dyn_cast<arith::AddFOp>(op))
    return carried.hasOneUse() &&
           bitEnumContainsAll(sum.getFastmath(), arith::FastMathFlags::reassoc);
  if (isa<arith::MaxNumFOp>(op))
    return carried.hasOneUse() && llvm::any_of(op->getOperands(), isMagnitude);
  auto choice = dyn_cast<arith::SelectOp>(op);
  if (!choice)
    return carried.hasOneUse() &&
           isa<arith::AddIOp, arith::MinSIOp, arith::MaxSIOp, arith::MinUIOp,
               arith::MaxUIOp, arith::OrIOp>(op);
  Value other = choice.getTrueValue();
  if (choice.getFalseValue() != carried)
    return false;
  if (carried.hasOneUse())
    return !Loop::around(loop.operation()).defines(other);
  auto test = choice.getCondition().getDefiningOp<arith::CmpFOp>();
  return test && test->hasOneUse() && carried.hasNUses(2) &&
         isMagnitude(other) &&
         std::ranges::is_permutation(Values(test.getOperands()),
                                     Values{other, carried}) &&
         (test.getPredicate() == arith::CmpFPredicate::OGT ||
          test.getPredicate() == arith::CmpFPredicate::OLT);
}

Loop columnsOf(Loop rows) {
  Loop inner = soleLoopIn(rows);
  bool fits = inner && !rows.defines(inner.trips()) &&
              llvm::equal(rows.carried(), inner.inits()) &&
              llvm::equal(inner->getResults(), rows.yielded()) &&
              llvm::all_of(rows.carried(), std::mem_fn(&Value::hasOneUse)) &&
              llvm::all_of(inner.carried(), isOrderless);
  return fits ? inner : Loop();
}

std::optional<int64_t> findLag(Loop rows, int64_t tile,
                               const Conflicts &conflicts) {
  constexpr int64_t furthestAhead = 4;
  Loop inner = soleLoopIn(rows);
  // A load before the inner loop runs again for each tile.
  if (!conflicts.arePlainIn(inner) ||
      llvm::any_of(conflicts, [&](const Conflict &conflict) {
        return !inner->isAncestor(conflict.first.op);
      }))
    return std::nullopt;
  // With no gap between them, a mask would have to cover missing rows' tiles of
  // a vector, which is slow at the edge of a page.
  for (int64_t lag = tile + 1; lag <= tile + furthestAhead; ++lag) {
    Polynomial skewed = Polynomial::symbol(inner.counter()) +
                        Polynomial::symbol(rows.counter()) * lag;
    // A later row must be a whole tile later.
    if (llvm::none_of(conflicts, [&](const Conflict &conflict) {
          return conflict.meets({along(rows, Kind::Less),
                                 {skewed + tile, Kind::Greater, skewed}});
        }))
      return lag;
  }
  return std::nullopt;
}

/// Outside the first row and column, an element to the left or above has been
/// stored, and so can be read without a condition.
static void readNeighboursAlways(Loop rows, Loop inner) {
  SmallVector<Reference, 0> all = referencesIn(inner.operation()), safe;
  for (const Reference &load : all)
    if (!load.isWrite() && load.access.mask &&
        llvm::any_of(all, [&](const Reference &store) {
          Polynomial right = store.address.coefficientOf(inner.counter());
          Polynomial below = store.address.coefficientOf(rows.counter());
          return store.isWrite() && !store.access.mask &&
                 store.bytes == load.bytes &&
                 !rows.defines(store.address.substitute(inner.counter(), 0)
                                   .substitute(rows.counter(), 0)) &&
                 !rows.defines(right) && !rows.defines(below) &&
                 llvm::is_contained({right, below, right + below},
                                    store.address - load.address);
        }))
      safe.push_back(load);
  for (const Reference &load : safe)
    load.rebuild({});
}

Wavefront skew(Loop rows, int64_t tile, int64_t lag) {
  Loop inner = soleLoopIn(rows);
  Builder builder(rows.operation());
  auto build = [&](const Polynomial &value) { return value.build(builder); };
  auto over = [&](const Polynomial &value, int64_t divisor) {
    return builder.div(build(value), builder.i64(divisor));
  };
  Polynomial height = Polynomial::of(rows.trips());
  Polynomial width = Polynomial::of(inner.trips());
  Value zero = builder.i64(0);
  Wavefront front;
  auto runStep = [&](Value step, ValueRange carried) {
    Polynomial base = Polynomial::symbol(step) * tile;
    auto startOf = [&](Value row) { return base - Polynomial::of(row) * lag; };
    Value firstActive = builder.max(over(base - width + lag, lag), zero);
    Value endActive =
        builder.min(over(base + tile - 1 + lag, lag), rows.trips());
    Value first =
        builder.max(over(base + tile - width + lag - 1, lag), builder.i64(1));
    Value end = builder.min(over(base - 1 + lag, lag), rows.trips());
    Value count = builder.max(builder.sub(end, first), zero);

    front.whole = cloneRange(builder, rows, zero, count, carried);
    Loop run = soleLoopIn(front.whole);
    readNeighboursAlways(front.whole, run);
    Builder inside(run.operation());
    Value start = startOf(front.whole.counter()).build(inside);
    restrictTo(run, start, inside.i64(tile));
    unrollFully(run);
    restrictTo(front.whole, first, count);
    storeLast(front.whole.body());
    front.whole->setAttr(attr::independent, builder.getUnitAttr());

    Value others = builder.sub(builder.sub(endActive, firstActive), count);
    front.partial = Loop(builder.forLoop(
        others, front.whole->getResults(), [&](Value number, ValueRange sofar) {
          Value row = builder.add(firstActive, number);
          row = builder.select(builder.less(row, first), row,
                               builder.add(row, count));
          Value from = builder.max(build(startOf(row)), zero);
          Value to = builder.min(build(startOf(row) + tile), build(width));
          Value trips = builder.sub(to, from);
          Values arguments{row};
          llvm::append_range(arguments, sofar);
          Values next = builder.inlineCopy(rows.body(), arguments);
          restrictTo(Loop(&builder.getBlock()->back()), from, trips);
          return next;
        }));
    return Values(front.partial->getResults());
  };
  front.steps =
      Loop(builder.forLoop(over(width + (height - 1) * lag + tile - 1, tile),
                           rows.inits(), runStep));
  rows->replaceAllUsesWith(front.steps.operation());
  rows->erase();
  return front;
}

} // namespace weft
