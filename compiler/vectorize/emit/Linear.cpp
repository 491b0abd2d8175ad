// Integer recurrences of the form `h = h * factor + term`, as in polynomial
// hashes and congruential generators. They are exact modulo a power of two.
#include "compiler/vectorize/emit/Carry.h"

using namespace mlir;
using mlir::vector::CombiningKind;

namespace weft {
namespace {

class Linear : public Carrier {
public:
  Linear(const Recurrence &recurrence, Builder &builder, Widths widths)
      : Carrier(recurrence, builder, widths), type(carried().getType()) {
    DenseMap<Value, Value> slopes{{carried(), builder.integer(type, 1)}};
    for (Operation *op : recurrence.cycle.ops) {
      bool scales = isa<arith::MulIOp, arith::ShLIOp>(op);
      IRMapping operands;
      for (Value operand : op->getOperands())
        operands.map(
            operand,
            slopes.lookup_or(operand, scales ? operand : builder.zero(type)));
      slopes[op->getResult(0)] = builder.clone(*op, operands)->getResult(0);
    }
    factor = slopes.lookup(next());
  }

protected:
  /// What each iteration gives when it starts from zero.
  Value terms(Widener &widener) {
    widenWith(widener, builder.zero(vectorOf(type, lanes)));
    return widener.vector(next());
  }

  /// The factor to the power of a number of lanes, or of a vector of them.
  Value power(Value exponent) {
    constexpr unsigned maxVscale = 1024;
    unsigned most =
        lanes.getKnownMinValue() * (lanes.isScalable() ? maxVscale : 1);
    exponent = builder.resize(exponent, 32);
    auto shaped = [&](Value scalar) {
      return isa<VectorType>(exponent.getType()) ? builder.splat(scalar, lanes)
                                                 : scalar;
    };
    Value result = shaped(builder.integer(type, 1)), square = factor;
    for (unsigned bit = 1; bit <= most; bit *= 2) {
      Value isSet = builder.compare(
          Builder::Predicate::ne,
          builder.both(exponent, builder.integer(exponent.getType(), bit)),
          builder.zero(exponent.getType()));
      result =
          builder.select(isSet, builder.mul(result, shaped(square)), result);
      square = builder.mul(square, square);
    }
    return result;
  }

  Value lastLane() {
    return builder.sub(builder.laneCount(lanes), builder.i64(1));
  }

  Type type;
  Value factor;
};

/// Only the end result is wanted, so each lane runs Horner's rule on its own
/// terms. The last lane has weight 1.
class Horner : public Linear {
public:
  using Linear::Linear;

  Value enter(Value scalar) override {
    Value isLast =
        builder.compare(Builder::Predicate::eq, builder.laneNumbers(lanes),
                        builder.splat(lastLane(), lanes));
    return builder.select(isLast, builder.splat(scalar, lanes),
                          builder.zero(vectorOf(type, lanes)));
  }

  void widen(Widener &widener, const State & /*state*/) override {
    added = terms(widener);
  }

  void advance(Widener &widener, State &state) override {
    Value &partial = state[carried()];
    Value count =
        widener.active.count ? widener.active.count : builder.laneCount(lanes);
    if (widener.active.mask)
      added = enter(collapse(builder.select(widener.active.mask, added,
                                            builder.zero(added.getType())),
                             widener.lastActiveLane()));
    partial = builder.add(
        builder.mul(partial, builder.splat(power(count), lanes)), added);
  }

  Value leave(Value state, Value /*entered*/) override {
    return collapse(state, lastLane());
  }

private:
  Value collapse(Value vector, Value last) {
    Value weights = power(
        builder.sub(builder.splat(last, lanes), builder.laneNumbers(lanes)));
    return builder.create<vector::ReductionOp>(CombiningKind::ADD,
                                               builder.mul(vector, weights));
  }

  Value added;
};

/// Each lane's value is wanted. The state holds the value in all lanes.
class LinearScan : public Linear {
public:
  using Linear::Linear;

  Value enter(Value scalar) override { return builder.splat(scalar, lanes); }

  void widen(Widener &widener, const State &state) override {
    partial = terms(widener);
    Value zero = builder.zero(partial.getType());
    for (unsigned distance = 1; distance < lanes.getFixedValue(); distance *= 2)
      partial = builder.add(
          partial,
          builder.mul(slideUp(builder, partial, zero, distance),
                      builder.splat(power(builder.i64(distance)), lanes)));
    Value before = state.lookup(carried());
    Value exclusive =
        builder.add(builder.mul(before, power(builder.laneNumbers(lanes))),
                    slideUp(builder, partial, zero, 1));
    widenWith(widener, exclusive);
    Value steps = builder.add(builder.laneNumbers(lanes),
                              builder.splat(builder.i64(1), lanes));
    widener.setVector(next(),
                      builder.add(builder.mul(before, power(steps)), partial));
  }

  void advance(Widener &widener, State &state) override {
    Value &carry = state[carried()];
    Value last = widener.lastActiveLane();
    Value added = extractLane(builder, partial, last);
    Value scale = power(builder.add(last, builder.i64(1)));
    carry = builder.add(builder.mul(carry, builder.splat(scale, lanes)),
                        builder.splat(added, lanes));
  }

  Value leave(Value state, Value /*entered*/) override {
    return builder.create<vector::ExtractOp>(state, 0);
  }

private:
  Value partial;
};

} // namespace

std::unique_ptr<Carrier> createLinear(const Recurrence &recurrence,
                                      Builder &builder, Widths widths) {
  if (recurrence.cycle.outputs().empty())
    return std::make_unique<Horner>(recurrence, builder, widths);
  if (widths.lanes.isFixed())
    return std::make_unique<LinearScan>(recurrence, builder, widths);
  return createSerial(recurrence, builder, widths);
}

} // namespace weft
