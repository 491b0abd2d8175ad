// Recurrences that each lane reads: the previous value, and scans.
#include "compiler/vectorize/emit/Carry.h"

#include "compiler/vectorize/Plan.h"

using namespace mlir;
using mlir::vector::CombiningKind;

namespace weft {
namespace {

/// Nothing in the loop reads it, so the last lane's value is all there is.
class LiveOut : public Carrier {
public:
  using Carrier::Carrier;

  void advance(Widener &widener, State &state) override {
    state[carried()] = widener.inLane(next(), widener.lastActiveLane());
  }
};

/// Masks are moved between lanes as bytes.
Value asData(Builder &builder, Value value) {
  return bitsOf(value.getType()) == 1 ? builder.resize(value, 8, false) : value;
}

Value like(Builder &builder, Value data, Value model) {
  return bitsOf(model.getType()) == 1 ? builder.resize(data, 1) : data;
}

/// The state is a vector whose last lane holds the value.
class Previous : public Carrier {
public:
  using Carrier::Carrier;

  Value enter(Value scalar) override {
    return builder.splat(asData(builder, scalar), lanes);
  }

  void widen(Widener &widener, const State &state) override {
    values = asData(builder, widener.vector(next()));
    widenWith(widener, shifted(state));
  }

  void advance(Widener &widener, State &state) override {
    state[carried()] =
        widener.active.mask ? lastActive(widener, values) : values;
  }

  Value leave(Value state, Value entered) override {
    return like(
        builder,
        extractLane(builder, state,
                    builder.sub(builder.laneCount(lanes), builder.i64(1))),
        entered);
  }

protected:
  Value shifted(const State &state) {
    return like(builder,
                builder.create<ShiftInOp>(state.lookup(carried()), values),
                carried());
  }
  Value lastActive(Widener &widener, Value vector) {
    return builder.splat(extractLane(builder, vector, widener.lastActiveLane()),
                         lanes);
  }

  /// What each lane passes on.
  Value values;
};

/// Each iteration's term is what the recurrence gives when started from the
/// identity. The state holds the value in all lanes.
class Scan : public Previous {
public:
  using Previous::Previous;

  void widen(Widener &widener, const State &state) override {
    widenWith(widener, builder.splat(identity(), lanes));
    Value terms = asData(builder, widener.vector(next()));
    Value before = state.lookup(carried());
    // Few vectors set a new record.
    Value mayChange =
        isExtreme() ? widener.anyLane(
                          differing(builder, combine(before, terms), before))
                    : Value();
    Values found = whenUnlikely(builder, mayChange, {before, before},
                                [&] { return scan(widener, before, terms); });
    values = found[0];
    after = found[1];
    widenWith(widener, shifted(state));
    widener.setVector(next(), like(builder, values, carried()));
  }

  void advance(Widener &widener, State &state) override {
    state[carried()] =
        widener.active.mask ? lastActive(widener, values) : after;
  }

private:
  /// What each lane passes on, and what the last one does as a splat.
  Values scan(Widener &widener, Value before, Value terms) {
    if (isFloatSelection())
      terms = unifyZeros(widener, terms);
    Value restart = recurrence.restarts ? restartsOf(widener, next()) : Value();
    Value partial = fromBits(
        builder.create<ScanOp>(recurrence.combiner, toBits(terms), restart));
    Value all = combine(before, partial);
    auto last = [&](Value vector) {
      Value lane = builder.sub(builder.laneCount(lanes), builder.i64(1));
      return builder.splat(extractLane(builder, vector, lane), lanes);
    };
    // Taking the last lane before the carry is added keeps it off the chain.
    if (!restart)
      return {all, combine(before, last(partial))};
    Value untouched = builder.create<LaneMaskOp>(
        restart.getType(),
        builder.create<FirstLaneOp>(builder.getI64Type(), restart));
    all = builder.select(untouched, all, partial);
    return {all, last(all)};
  }

  bool isExtreme() const {
    return !recurrence.restarts &&
           !llvm::is_contained({CombiningKind::ADD, CombiningKind::MUL,
                                CombiningKind::AND, CombiningKind::OR,
                                CombiningKind::XOR},
                               recurrence.combiner);
  }

  bool isFloatSelection() const {
    return llvm::any_of(recurrence.cycle.ops, llvm::IsaPred<arith::CmpFOp>);
  }
  /// The source's own operations will see it, so it must obey their flags.
  Value identity() {
    auto real = dyn_cast<FloatType>(carried().getType());
    bool isMin = recurrence.combiner == CombiningKind::MINNUMF;
    if (!real || (!isMin && recurrence.combiner != CombiningKind::MAXNUMF))
      return identityOf(builder, recurrence.combiner, carried().getType());
    auto flags = arith::FastMathFlags::none;
    for (Operation *op : recurrence.cycle.ops)
      if (auto fast = dyn_cast<arith::ArithFastMathInterface>(op))
        flags = flags | fast.getFastMathFlagsAttr().getValue();
    const llvm::fltSemantics &format = real.getFloatSemantics();
    APFloat value =
        bitEnumContainsAll(flags, arith::FastMathFlags::ninf)
            ? APFloat::getLargest(format, !isMin)
        : isFloatSelection() ||
                bitEnumContainsAll(flags, arith::FastMathFlags::nnan)
            ? APFloat::getInf(format, !isMin)
            : APFloat::getQNaN(format);
    return builder.create<arith::ConstantOp>(builder.getFloatAttr(real, value));
  }
  /// Filling forward is an OR of bits.
  bool isOnBits() const {
    return recurrence.combiner == CombiningKind::OR &&
           carried().getType().isFloat();
  }
  Value toBits(Value value) {
    return isOnBits() ? builder.bitcast(value, builder.getIntegerType(
                                                   bitsOf(value.getType())))
                      : value;
  }
  Value fromBits(Value value) {
    return isOnBits() ? builder.bitcast(value, carried().getType()) : value;
  }

  Value combine(Value earlier, Value later) {
    if (!isFloatSelection())
      return fromBits(vector::makeArithReduction(
          builder, builder.getLoc(), recurrence.combiner, toBits(later),
          toBits(earlier)));
    auto beats = recurrence.combiner == CombiningKind::MINNUMF
                     ? arith::CmpFPredicate::OLT
                     : arith::CmpFPredicate::OGT;
    return builder.select(builder.create<arith::CmpFOp>(beats, later, earlier),
                          later, earlier);
  }

  /// Only the first zero can become the extreme, so all get its sign, and the
  /// scan need not care which of two it keeps.
  Value unifyZeros(Widener &widener, Value terms) {
    Value zero = builder.zero(terms.getType());
    Value isZero =
        builder.create<arith::CmpFOp>(arith::CmpFPredicate::OEQ, terms, zero);
    return whenUnlikely(
        builder, widener.anyLane(isZero), terms, [&]() -> Values {
          Value first = extractLane(
              builder, terms,
              builder.create<FirstLaneOp>(builder.getI64Type(), isZero));
          return {builder.select(isZero, builder.splat(first, lanes), terms)};
        })[0];
  }

  /// The lanes in which `value` does not depend on the carried one.
  Value restartsOf(Widener &widener, Value value) {
    if (value == carried() || !recurrence.cycle.contains(value))
      return builder.splat(builder.boolean(value != carried()), lanes);
    if (Value known = restarts.lookup(value))
      return known;
    Operation *op = value.getDefiningOp();
    Value mask =
        isa<arith::SelectOp>(op)
            ? builder.select(widener.vector(op->getOperand(0)),
                             restartsOf(widener, op->getOperand(1)),
                             restartsOf(widener, op->getOperand(2)))
            : restartsOf(widener,
                         *llvm::find_if(op->getOperands(), [&](Value v) {
                           return recurrence.cycle.contains(v);
                         }));
    return restarts[value] = mask;
  }

  Value after;
  DenseMap<Value, Value> restarts;
};

/// Each lane adds the terms of the last vector's worth of iterations to what it
/// held a vector ago. That window is built by doubling, so no lane is
/// broadcast.
class WindowScan : public Previous {
public:
  using Previous::Previous;

  void spread(const State & /*state*/) override {
    own.assign(llvm::Log2_32(lanes.getFixedValue()), identity());
  }

  void widen(Widener &widener, const State &state) override {
    widenWith(widener, identity());
    Value window =
        builder.select(widener.active.mask, widener.vector(next()), identity());
    for (auto [level, earlier] : enumerate(own)) {
      Value slid = slideUp(builder, window, earlier, 1U << level);
      earlier = window;
      window = combine(window, slid);
    }
    values = combine(state.lookup(carried()), window);
    widenWith(widener, shifted(state));
    widener.setVector(next(), values);
  }

  void advance(Widener & /*widener*/, State &state) override {
    state[carried()] = values;
  }

private:
  Value identity() {
    return builder.splat(
        identityOf(builder, recurrence.combiner, carried().getType()), lanes);
  }
  Value combine(Value lhs, Value rhs) {
    return vector::makeArithReduction(builder, builder.getLoc(),
                                      recurrence.combiner, lhs, rhs);
  }
};

} // namespace

std::unique_ptr<Carrier> createScan(const Recurrence &recurrence,
                                    Builder &builder, Widths widths) {
  if (recurrence.kind == Recurrence::Kind::Scan) {
    // A search's lanes past its exit are only known once the scan has run.
    Value carried = recurrence.carried();
    if (widths.most.isFixed() && widths.most == widths.least &&
        !recurrence.restarts && !Loop::carrying(carried).more() &&
        carried.getType().isInteger() && bitsOf(carried.getType()) >= 8)
      return std::make_unique<WindowScan>(recurrence, builder, widths);
    return std::make_unique<Scan>(recurrence, builder, widths);
  }
  if (recurrence.carried().use_empty())
    return std::make_unique<LiveOut>(recurrence, builder, widths);
  return std::make_unique<Previous>(recurrence, builder, widths);
}

} // namespace weft
