// Reads the bounds of triangular loops, and cuts ranges of iterations apart.
#include "compiler/transforms/schedule/Extent.h"

#include "compiler/analysis/Reference.h"
#include "compiler/transforms/unroll/Unroll.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {

bool isShared(Value value, Loop outer) {
  if (!outer.defines(value))
    return true;
  if (Loop inner = Loop::withCounter(value))
    return inner != outer;
  Operation *op = value.getDefiningOp();
  return op && op->getNumRegions() == 0 && isPure(op) &&
         llvm::all_of(op->getOperands(),
                      [&](Value operand) { return isShared(operand, outer); });
}

/// How far the addresses in the inner loop move with the outer one.
static double driftOf(const Extent &extent) {
  double drift = 0;
  for (const Reference &reference : referencesIn(extent.inner.operation())) {
    Polynomial step = extent.byPosition(reference.address)
                          .coefficientOf(extent.outer.counter());
    for (const Polynomial::Term &term : step.terms())
      drift += std::abs(static_cast<double>(term.coefficient));
  }
  return drift;
}

std::optional<Extent> Extent::of(Loop inner, Loop outer) {
  if (!isa<scf::ForOp>(inner.operation()))
    return std::nullopt;
  Polynomial trips = Polynomial::of(inner.trips());
  Polynomial row = Polynomial::symbol(outer.counter());
  int64_t growth =
      trips.coefficientOf(outer.counter()).asConstant().value_or(INT64_MAX);
  if (growth < -1 || growth > 1 ||
      (trips - row * growth).mentions([&](Value symbol) {
        return !isShared(symbol, outer);
      }))
    return std::nullopt;
  Extent fixedStart{inner, outer, 0, trips, growth};
  Extent fixedEnd{inner, outer, row * -growth, trips - row * growth, growth};
  return driftOf(fixedEnd) < driftOf(fixedStart) ? fixedEnd : fixedStart;
}

Polynomial Extent::position() const {
  return Polynomial::symbol(inner.counter()) + lower;
}

Polynomial Extent::byPosition(const Polynomial &value) const {
  return value.substitute(inner.counter(),
                          Polynomial::symbol(inner.counter()) - lower);
}

static Polynomial atEnd(const Polynomial &value, Loop loop, bool isLast) {
  return value.substitute(loop.counter(),
                          isLast ? Polynomial::of(loop.trips()) - 1 : 0);
}

Polynomial Extent::atWidest(const Polynomial &value) const {
  return atEnd(value, outer, growth > 0);
}

Polynomial Extent::atNarrowest(const Polynomial &value) const {
  return atEnd(value, outer, growth < 0);
}

void restrictTo(Loop loop, Value first, Value trips) {
  skipIterations(loop, first);
  cast<scf::ForOp>(loop.operation()).setUpperBound(trips);
}

Loop cloneRange(Builder &builder, Loop loop, Value first, Value trips,
                ValueRange inits) {
  auto copy = cast<scf::ForOp>(builder.clone(*loop.operation()));
  restrictTo(Loop(copy), first, trips);
  copy.getInitArgsMutable().assign(inits);
  return Loop(copy);
}

namespace {
/// Iterations `[first, end)`; none if that is backwards.
struct Range {
  Polynomial first, end;
};
} // namespace

/// Replaces `loop` by a loop for each range, which must add up to its own.
static SmallVector<Loop> cutInto(Loop loop, ArrayRef<Range> ranges) {
  Builder builder(loop.operation());
  SmallVector<Loop> pieces;
  Values carried = loop.inits();
  for (const auto &[first, end] : ranges) {
    Value start = first.build(builder);
    pieces.push_back(cloneRange(builder, loop, start,
                                (end - first).build(builder), carried));
    carried = pieces.back()->getResults();
  }
  loop->replaceAllUsesWith(carried);
  loop->erase();
  return pieces;
}

static Polynomial extreme(Loop place, const Polynomial &lhs,
                          const Polynomial &rhs, bool isLeast) {
  Builder builder(place.operation());
  Value left = lhs.build(builder), right = rhs.build(builder);
  return Polynomial::of(isLeast ? builder.min(left, right)
                                : builder.max(left, right));
}

Squared squareOff(const Extent &extent, int64_t margin) {
  const auto &[inner, outer, lower, upper, growth] = extent;
  if (lower == 0) {
    Polynomial end = extent.atNarrowest(upper) - margin;
    SmallVector<Loop> pieces =
        cutInto(inner, {{0, end}, {extreme(inner, end, 0, false), upper}});
    return {pieces[0], pieces[1]};
  }
  Polynomial first = extent.atNarrowest(lower) + margin;
  SmallVector<Loop> pieces =
      cutInto(inner, {{0, extreme(inner, first, upper, true) - lower},
                      {first - lower, upper - lower}});
  return {pieces[1], pieces[0]};
}

SmallVector<Loop> splitAt(Loop loop, const Polynomial &point) {
  Polynomial trips = Polynomial::of(loop.trips());
  return cutInto(loop, {{0, extreme(loop, point, trips, true)},
                        {extreme(loop, point, 0, false),
                         extreme(loop, point + 1, trips, true)},
                        {extreme(loop, point + 1, 0, false), trips}});
}

} // namespace weft
