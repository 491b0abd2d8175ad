// The best value of a loop, its last match, and the values that follow them.
#include "compiler/transforms/simplify/Rebuild.h"
#include "compiler/vectorize/emit/Carry.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using mlir::vector::CombiningKind;

namespace weft {
namespace {

/// `values` holds no NaN.
Value extremeOf(Builder &builder, CombiningKind kind, Value values) {
  return builder.create<vector::ReductionOp>(
      kind, values, arith::FastMathFlags::nnan | arith::FastMathFlags::nsz);
}

Value lanesEqualTo(Builder &builder, Value values, Value scalar) {
  Value wanted = builder.splat(scalar, lanesOf(values.getType()));
  return scalar.getType().isFloat()
             ? builder.create<arith::CmpFOp>(arith::CmpFPredicate::OEQ, values,
                                             wanted)
             : builder.compare(Builder::Predicate::eq, values, wanted);
}

Value chosenLane(Builder &builder, Value mask, bool isLast) {
  if (isLast)
    return builder.create<LastLaneOp>(builder.getI64Type(), mask);
  return builder.create<FirstLaneOp>(builder.getI64Type(), mask);
}

/// Most vectors change nothing, and cost one comparison. One that does finds
/// its winning lane, and takes all values from there.
class ByVector : public Carrier {
public:
  using Carrier::Carrier;

  void advance(Widener &widener, State &state) override {
    if (recurrence.kind == Recurrence::Kind::Follower)
      return;
    Values all{carried()};
    all.append(recurrence.followers);
    Values before =
        llvm::map_to_vector(all, [&](Value v) { return state.lookup(v); });
    Value mask = updating(widener);
    // A position costs less to work out than a branch does to miss.
    if (recurrence.kind == Recurrence::Kind::Last &&
        isFunctionOfCounter(recurrence.update.value, widener.legality.loop())) {
      Value last =
          widener.inLane(recurrence.update.value, winner(widener, mask));
      state[carried()] = builder.select(widener.anyLane(mask), last, before[0]);
      return;
    }
    Values after = whenUnlikely(builder, widener.anyLane(mask), before, [&] {
      Value lane = winner(widener, mask);
      return llvm::map_to_vector(all, [&](Value v) {
        return widener.inLane(Update::of(v).value, lane);
      });
    });
    for (auto [value, updated] : zip(all, after))
      state[value] = updated;
  }

private:
  Value winner(Widener &widener, Value mask) {
    if (recurrence.kind != Recurrence::Kind::Selection)
      return chosenLane(builder, mask, /*isLast=*/true);
    Value candidates = widener.vector(recurrence.update.value);
    Value worst = builder.splat(
        identityOf(builder, recurrence.combiner, carried().getType()), lanes);
    Value best = extremeOf(builder, recurrence.combiner,
                           builder.select(mask, candidates, worst));
    return chosenLane(
        builder, builder.both(mask, lanesEqualTo(builder, candidates, best)),
        recurrence.prefersLast);
  }
};

bool isNeverMinusZero(Value value, unsigned depth = 0) {
  constexpr unsigned maxDepth = 6;
  Operation *op = value.getDefiningOp();
  if (isa_and_present<math::AbsFOp, arith::SIToFPOp, arith::UIToFPOp>(op) ||
      (isa_and_present<arith::MulFOp>(op) &&
       op->getOperand(0) == op->getOperand(1)))
    return true;
  // A sum is -0 only if both terms are.
  return depth < maxDepth &&
         isa_and_present<arith::AddFOp, arith::ExtFOp, math::SqrtOp>(op) &&
         llvm::any_of(
             op->getOperands(),
             [&](Value operand) {
               return isNeverMinusZero(operand, depth + 1);
             });
}

/// Each lane keeps its own best value, and the vector in which it came. No
/// branch depends on the data. The lanes are compared when the stage ends.
class ByLane : public Carrier {
public:
  ByLane(const Recurrence &recurrence, Builder &builder, Widths widths)
      : Carrier(recurrence, builder, widths), loop(Loop::carrying(carried())),
        position(builder.getIntegerType(
            std::max(widths.counterBits, bitsOf(carried().getType())))) {
    kept.push_back(carried());
    for (Value follower : recurrence.followers)
      (isFunctionOfCounter(Update::of(follower).value, loop) ? redone : kept)
          .push_back(follower);
  }

  void spread(const State &state) override {
    own = llvm::map_to_vector(
        kept, [&](Value v) { return builder.splat(state.lookup(v), lanes); });
    own.push_back(builder.integer(vectorOf(position, lanes), -1));
  }

  void widen(Widener &widener, const State & /*state*/) override {
    widenWith(widener, own.front());
  }

  void advance(Widener &widener, State & /*state*/) override {
    Value mask = updating(widener);
    for (auto [value, inLanes] : zip(kept, own))
      inLanes = builder.select(mask, widener.vector(Update::of(value).value),
                               inLanes);
    Value first = builder.resize(widener.first, bitsOf(position));
    own.back() = builder.select(mask, builder.splat(first, lanes), own.back());
  }

  void collect(State &state) override {
    Values all = kept;
    all.append(redone);
    Values before =
        llvm::map_to_vector(all, [&](Value v) { return state.lookup(v); });
    bool isValueAlone = all.size() == 1 && tiesAreAlike();
    Value changed =
        isValueAlone
            ? differing(builder, own.front(), builder.splat(before[0], lanes))
            : builder.less(builder.integer(own.back().getType(), -1),
                           own.back());
    Values after = builder.when(
        builder.create<AnyLaneOp>(builder.getI1Type(), changed), before, [&] {
          Value best = extremeOf(builder, recurrence.combiner, own.front());
          return isValueAlone ? Values{best} : fromWinner(best);
        });
    for (auto [value, updated] : zip(all, after))
      state[value] = updated;
  }

private:
  /// Whether lanes that hold equal values hold the same bits.
  bool tiesAreAlike() const {
    APFloat start(0.0);
    if (carried().getType().isInteger())
      return true;
    if (recurrence.prefersLast)
      return false;
    bool isMin = recurrence.combiner == CombiningKind::MINNUMF;
    return isNeverMinusZero(recurrence.update.value) ||
           (matchPattern(loop.initOf(carried()), m_ConstantFloat(&start)) &&
            (start.isZero() || start.isNegative() == isMin));
  }

  Values fromWinner(Value best) {
    Value isBest = lanesEqualTo(builder, own.front(), best);
    Value positions = builder.select(isBest, own.back(),
                                     builder.integer(own.back().getType(), -1));
    Value first = builder.create<vector::ReductionOp>(
        recurrence.prefersLast ? CombiningKind::MAXSI : CombiningKind::MINUI,
        positions);
    Value lane = chosenLane(builder, lanesEqualTo(builder, positions, first),
                            recurrence.prefersLast);
    Values values;
    for (Value inLanes : ArrayRef(own).drop_back())
      values.push_back(extractLane(builder, inLanes, lane));
    if (tiesAreAlike())
      values[0] = best;
    Value iteration = builder.add(builder.resize(first, 64), lane);
    for (Value follower : redone)
      values.push_back(valueInIteration(builder, Update::of(follower).value,
                                        loop, iteration));
    return values;
  }

  Loop loop;
  Type position;
  /// The carried values that lanes hold, and those that a position gives.
  Values kept, redone;
};

} // namespace

bool isSelectedByLane(const Recurrence &recurrence) {
  // Positions would take more room than narrow data does.
  constexpr size_t mostFollowers = 4;
  return recurrence.kind == Recurrence::Kind::Selection &&
         !Loop::carrying(recurrence.carried()).more() &&
         bitsOf(recurrence.carried().getType()) >= 32 &&
         recurrence.followers.size() <= mostFollowers &&
         llvm::none_of(recurrence.followers,
                       [](Value v) { return v.getType().isInteger(1); });
}

std::unique_ptr<Carrier> createSelection(const Recurrence &recurrence,
                                         Builder &builder, Widths widths) {
  if (widths.counterBits != 0 && isSelectedByLane(recurrence))
    return std::make_unique<ByLane>(recurrence, builder, widths);
  return std::make_unique<ByVector>(recurrence, builder, widths);
}

} // namespace weft
