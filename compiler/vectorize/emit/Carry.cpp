// What all carriers share, and the two that only read masks: counts and bits.
#include "compiler/vectorize/emit/Carry.h"

#include "compiler/vectorize/Plan.h"

using namespace mlir;
using mlir::vector::CombiningKind;

namespace weft {

void Carrier::widenWith(Widener &widener, Value value) {
  widener.setVector(carried(), value);
  for (Operation *op : recurrence.cycle.ops)
    widener.widen(op);
}

void Carrier::widen(Widener &widener, const State &state) {
  widenWith(widener, builder.splat(state.lookup(carried()), lanes));
}

Value Carrier::updating(Widener &widener) {
  return builder.both(widener.active.mask,
                      widener.maskOf(recurrence.update.conditions));
}

Value maskBits(Builder &builder, Value mask) {
  Type word = builder.getIntegerType(lanesOf(mask.getType()).getFixedValue());
  return builder.create<vector::ExtractOp>(
      builder.create<vector::BitCastOp>(VectorType::get({1}, word), mask), 0);
}

Value differing(Builder &builder, Value lhs, Value rhs) {
  Type bits = builder.getIntegerType(bitsOf(lhs.getType()));
  return builder.compare(Builder::Predicate::ne, builder.bitcast(lhs, bits),
                         builder.bitcast(rhs, bits));
}

Value slideUp(Builder &builder, Value value, Value fill, unsigned distance) {
  int64_t lanes = lanesOf(value.getType()).getFixedValue();
  return builder.createOrFold<vector::ShuffleOp>(
      fill, value,
      llvm::to_vector(llvm::seq(lanes - distance, 2 * lanes - distance)));
}

Values whenUnlikely(Builder &builder, Value condition, ValueRange otherwise,
                    function_ref<Values()> body) {
  if (!condition)
    return body();
  return builder.when(condition, otherwise, [&] {
    builder.getBlock()->getParentOp()->setAttr(unlikelyAttr,
                                               builder.getUnitAttr());
    return body();
  });
}

Value identityOf(Builder &builder, CombiningKind kind, Type type) {
  if (auto real = dyn_cast<FloatType>(type)) {
    double value = kind == CombiningKind::ADD       ? -0.0
                   : kind == CombiningKind::MUL     ? 1.0
                   : kind == CombiningKind::MINNUMF ? HUGE_VAL
                   : kind == CombiningKind::MAXNUMF ? -HUGE_VAL
                                                    : 0.0;
    return builder.create<arith::ConstantOp>(builder.getFloatAttr(real, value));
  }
  unsigned bits = bitsOf(type);
  switch (kind) {
  case CombiningKind::MUL:
    return builder.integer(type, 1);
  case CombiningKind::AND:
  case CombiningKind::MINUI:
    return builder.integer(type, -1);
  case CombiningKind::MINSI:
    return builder.integer(type, llvm::maxIntN(bits));
  case CombiningKind::MAXSI:
    return builder.integer(type, llvm::minIntN(bits));
  default:
    return builder.zero(type);
  }
}

namespace {

/// The state moves by the population of a mask. A lane's own value, which few
/// loops need, comes from a scan.
class Count : public Carrier {
public:
  using Carrier::Carrier;

  void widen(Widener &widener, const State &state) override {
    Value before = state.lookup(carried());
    widener.counts[carried()] = before;
    unsigned bits = bitsOf(before.getType());
    Value ones = builder.resize(widener.maskOf(recurrence.update.conditions),
                                std::min(bits, 32U), false);
    Value rank = builder.sub(
        builder.create<ScanOp>(CombiningKind::ADD, ones, Value()), ones);
    Value wide = builder.resize(rank, bits);
    widenWith(widener,
              builder.add(builder.splat(before, lanes),
                          builder.mul(wide, builder.integer(wide.getType(),
                                                            recurrence.step))));
  }

  void advance(Widener &widener, State &state) override {
    Value &count = state[carried()];
    Value moved = builder.mul(
        builder.create<CountLanesOp>(builder.getI64Type(), updating(widener)),
        builder.i64(recurrence.step));
    count = builder.add(count, builder.resize(moved, bitsOf(count.getType())));
  }
};

/// The mask is the bits.
class Bits : public Carrier {
public:
  using Carrier::Carrier;

  void advance(Widener &widener, State &state) override {
    Value &word = state[carried()];
    Value bits = builder.resize(maskBits(builder, updating(widener)),
                                bitsOf(word.getType()), false);
    // Past the word's end no bit is set, so any amount that is defined will do.
    Value position = builder.both(
        widener.inLane(recurrence.position, builder.i64(0)),
        builder.integer(word.getType(), bitsOf(word.getType()) - 1));
    word = builder.either(word, builder.create<arith::ShLIOp>(bits, position));
  }
};

} // namespace

std::unique_ptr<Carrier> Carrier::create(const Recurrence &recurrence,
                                         Builder &builder, Widths widths) {
  using Kind = Recurrence::Kind;
  switch (recurrence.kind) {
  case Kind::Count:
    return std::make_unique<Count>(recurrence, builder, widths);
  case Kind::Last:
  case Kind::Selection:
  case Kind::Follower:
    return createSelection(recurrence, builder, widths);
  case Kind::Bits:
    if (widths.most.isFixed() && widths.most.getFixedValue() <= 64)
      return std::make_unique<Bits>(recurrence, builder, widths);
    [[fallthrough]];
  case Kind::Reduction:
    return createReduction(recurrence, builder, widths);
  case Kind::Previous:
  case Kind::Scan:
    return createScan(recurrence, builder, widths);
  case Kind::Linear:
    return createLinear(recurrence, builder, widths);
  case Kind::Shift:
    return createShift(recurrence, builder, widths);
  case Kind::Records:
  case Kind::BoundedSum:
    return createGuessed(recurrence, builder, widths);
  case Kind::Serial:
    break;
  }
  return createSerial(recurrence, builder, widths);
}

} // namespace weft
