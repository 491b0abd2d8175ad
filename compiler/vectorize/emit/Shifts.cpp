// Shift registers and rolling hashes: `h = (h << s & mask) ^ term`, to the left
// or right or rotating. Several steps are one longer shift and a narrower mask.
#include "compiler/vectorize/emit/Carry.h"

using namespace mlir;
using mlir::vector::CombiningKind;

namespace weft {
namespace {

/// The state holds the value in all lanes.
class ShiftScan : public Carrier {
public:
  ShiftScan(const Recurrence &recurrence, Builder &builder, Widths widths)
      : Carrier(recurrence, builder, widths), shift(*recurrence.shift),
        type(carried().getType()) {}

  Value enter(Value scalar) override {
    Value ones = builder.integer(type, -1), kept = ones;
    for (Operation *op : recurrence.cycle.ops)
      if (isa<arith::AndIOp>(op)) {
        bool isOwn = recurrence.cycle.contains(op->getOperand(0));
        kept = builder.both(kept, op->getOperand(isOwn ? 1 : 0));
      }
    // A bit lasts for several steps if the mask keeps it after each.
    Value once = builder.both(moved(ones, builder.i64(1)), kept);
    survivors = builder.create<ScanOp>(
        CombiningKind::AND,
        moved(builder.splat(once, lanes), builder.laneNumbers(lanes)), Value());
    return builder.splat(scalar, lanes);
  }

  void widen(Widener &widener, const State &state) override {
    Value zero = builder.zero(vectorOf(type, lanes));
    widenWith(widener, zero);
    partial = widener.vector(next());
    for (unsigned distance = 1; distance < lanes.getFixedValue(); distance *= 2)
      partial =
          combine(partial, after(slideUp(builder, partial, zero, distance),
                                 builder.i64(distance - 1)));
    Value before = state.lookup(carried());
    Value steps = builder.add(builder.laneNumbers(lanes),
                              builder.splat(builder.i64(1), lanes));
    Value all = combine(partial, builder.both(moved(before, steps), survivors));
    widenWith(widener, builder.create<ShiftInOp>(before, all));
    widener.setVector(next(), all);
  }

  void advance(Widener &widener, State &state) override {
    Value last = widener.lastActiveLane();
    Value &carry = state[carried()];
    carry = combine(everywhere(partial, last), after(carry, last));
  }

  Value leave(Value state, Value /*entered*/) override {
    return builder.create<vector::ExtractOp>(state, 0);
  }

private:
  Value combine(Value lhs, Value rhs) {
    return vector::makeArithReduction(builder, builder.getLoc(),
                                      recurrence.combiner, lhs, rhs);
  }

  Value everywhere(Value vector, Value lane) {
    return builder.splat(extractLane(builder, vector, lane), lanes);
  }

  /// What is left of `values` once they have passed lanes 0 to `last`.
  Value after(Value values, Value last) {
    Value steps = builder.splat(builder.add(last, builder.i64(1)), lanes);
    return builder.both(moved(values, steps), everywhere(survivors, last));
  }

  /// Shifts so many times. Past the word's width no bit survives, so there any
  /// amount that is defined will do.
  Value moved(Value value, Value steps) {
    unsigned bits = bitsOf(type);
    Value each = isa<VectorType>(steps.getType())
                     ? builder.splat(shift.amount, lanes)
                     : shift.amount;
    Value amount = builder.mul(builder.resize(steps, bits), each);
    Value inWord = builder.integer(amount.getType(), bits - 1);
    auto right = [&](Value by) {
      return builder.createOrFold<arith::ShRUIOp>(value,
                                                  builder.both(by, inWord));
    };
    if (shift.kind == Shift::Kind::Right)
      return right(amount);
    Value left = builder.createOrFold<arith::ShLIOp>(
        value, builder.both(amount, inWord));
    if (shift.kind == Shift::Kind::Left)
      return left;
    return builder.either(
        left, right(builder.sub(builder.zero(amount.getType()), amount)));
  }

  Shift shift;
  Type type;
  /// In each lane, the bits that can come from before the vector.
  Value survivors;
  /// What each lane passes on if the vector starts from zero.
  Value partial;
};

} // namespace

std::unique_ptr<Carrier> createShift(const Recurrence &recurrence,
                                     Builder &builder, Widths widths) {
  if (widths.lanes.isScalable())
    return createSerial(recurrence, builder, widths);
  return std::make_unique<ShiftScan>(recurrence, builder, widths);
}

} // namespace weft
