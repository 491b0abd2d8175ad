// Runs a recurrence lane by lane inside a vector loop. Its inputs and outputs
// pass through the stack.
#include "compiler/vectorize/Plan.h"
#include "compiler/vectorize/emit/Carry.h"

using namespace mlir;

namespace weft {
namespace {

class Serial : public Carrier {
public:
  using Carrier::Carrier;

  void widen(Widener &widener, const State &state) override {
    const Cycle &cycle = recurrence.cycle;
    Loop loop = widener.legality.loop();
    Values outputs = cycle.outputs();
    // Where the cycle often has nothing to do, a word holds the lanes left.
    Value condition =
        outputs.empty() && lanes.isFixed() && lanes.getFixedValue() <= 64
            ? commonCondition()
            : Value();
    for (Operation *op : cycle.ops)
      for (Value operand : op->getOperands())
        if (operand != condition)
          prepare(widener, operand);
    Values rows = llvm::map_to_vector(
        outputs, [&](Value v) { return newRow(widener, v.getType()); });
    Value count =
        widener.active.count ? widener.active.count : builder.laneCount(lanes);
    Values inits = llvm::map_to_vector(
        cycle.carried, [&](Value v) { return state.lookup(v); });

    Value pending = builder.i64(0);
    if (condition) {
      Value mask = builder.both(widener.active.mask, widener.vector(condition));
      count = builder.create<CountLanesOp>(builder.getI64Type(), mask);
      pending = builder.resize(maskBits(builder, mask), 64, false);
    }
    inits.push_back(pending);
    Operation *serial =
        builder.forLoop(count, inits, [&](Value lane, ValueRange carried) {
          IRMapping scalars;
          Value left = carried.back();
          if (condition) {
            scalars.map(condition, builder.boolean(true));
            lane = builder.create<math::CountTrailingZerosOp>(left);
            left = builder.both(left, builder.sub(left, builder.i64(1)));
          }
          scalars.map(cycle.carried, carried);
          scalars.map(loop.counter(), builder.add(widener.first, lane));
          for (Operation *op : cycle.ops) {
            for (Value operand : op->getOperands())
              fetch(widener, operand, lane, scalars);
            builder.clone(*op, scalars);
          }
          for (auto [output, row] : zip(outputs, rows))
            builder.create<StoreOp>(stored(scalars.lookup(output)),
                                    cell(row, output, lane), StringAttr(),
                                    false);
          Values next = llvm::map_to_vector(cycle.carried, [&](Value v) {
            return scalars.lookup(loop.nextOf(v));
          });
          next.push_back(left);
          return next;
        });
    expectTrips(serial, lanes.getKnownMinValue() * (condition ? 0.5 : 1));
    results = serial->getResults();
    for (auto [output, row] : zip(outputs, rows)) {
      Type element = storedType(output.getType());
      Value loaded = builder.create<vector::LoadOp>(
          vectorOf(element, lanes), view(row, element),
          builder.index(builder.i64(0)));
      widener.setVector(output, unstored(loaded, output));
    }
  }

  void advance(Widener & /*widener*/, State &state) override {
    for (auto [value, result] : zip(recurrence.cycle.carried, results))
      state[value] = result;
  }

private:
  /// A condition from outside the cycle, without which it changes nothing.
  Value commonCondition() const {
    const Cycle &cycle = recurrence.cycle;
    Values conditions;
    for (Value value : cycle.carried) {
      auto select =
          Loop::carrying(value).nextOf(value).getDefiningOp<arith::SelectOp>();
      conditions.push_back(select && select.getFalseValue() == value
                               ? select.getCondition()
                               : Value());
    }
    for (Operation *op : cycle.ops)
      if (!isMemoryEffectFree(op) && !isa<LoadOp, LoadIfOp>(op))
        conditions.push_back(isa<StoreIfOp>(op) ? op->getOperand(0) : Value());
    return !conditions.empty() && conditions[0] &&
                   llvm::all_equal(conditions) && !cycle.contains(conditions[0])
               ? conditions[0]
               : Value();
  }

  Type storedType(Type type) {
    return type.isInteger(1) ? builder.getI8Type() : type;
  }
  Value stored(Value value) {
    return bitsOf(value.getType()) == 1 ? builder.resize(value, 8, false)
                                        : value;
  }
  /// A truncation would let LLVM read the row as a vector of bits, on which its
  /// x86 code generator fails.
  Value unstored(Value loaded, Value original) {
    return original.getType().isInteger(1)
               ? builder.compare(Builder::Predicate::ne, loaded,
                                 builder.zero(loaded.getType()))
               : loaded;
  }
  Value view(Value row, Type element) {
    return builder.create<ViewOp>(element, row, ValueRange(), StringAttr(),
                                  false);
  }

  Value newRow(Widener &widener, Type type) {
    constexpr int64_t alignment = 64;
    return builder.create<AllocaOp>(
        builder.getI64Type(),
        widener.legality.maxLanes() * bitsOf(storedType(type)) / 8, alignment);
  }

  Value cell(Value row, Value value, Value lane) {
    return builder.advance(
        row, builder.mul(lane,
                         builder.i64(bitsOf(storedType(value.getType())) / 8)));
  }

  /// Address arithmetic is cheaper to do again than to pass.
  static bool isRedone(Value value) {
    Operation *op = value.getDefiningOp();
    return isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(op) ||
           (isa_and_present<AdvanceOp, arith::AddIOp, arith::MulIOp>(op) &&
            value.getType().isInteger(64));
  }

  void prepare(Widener &widener, Value input) {
    if (recurrence.cycle.contains(input) ||
        !widener.legality.lanes().varies(input) ||
        input == widener.legality.loop().counter() ||
        !inputs.try_emplace(input).second)
      return;
    if (isRedone(input) && !widener.legality.isOnSerialCycle(input)) {
      for (Value operand : input.getDefiningOp()->getOperands())
        prepare(widener, operand);
      return;
    }
    Value row = newRow(widener, input.getType());
    // LLVM would replace each load by an extraction, which takes longer.
    inputs[input] = builder.create<OpaqueOp>(row.getType(), row);
    builder.create<vector::StoreOp>(stored(widener.vector(input)),
                                    view(row, storedType(input.getType())),
                                    builder.index(builder.i64(0)));
  }

  void fetch(Widener &widener, Value input, Value lane, IRMapping &scalars) {
    if (scalars.contains(input))
      return;
    if (!widener.legality.lanes().varies(input))
      return scalars.map(input, widener.scalar(input));
    if (Value row = inputs.lookup(input)) {
      Value loaded =
          builder.create<LoadOp>(storedType(input.getType()),
                                 cell(row, input, lane), StringAttr(), false);
      return scalars.map(input, unstored(loaded, input));
    }
    for (Value operand : input.getDefiningOp()->getOperands())
      fetch(widener, operand, lane, scalars);
    builder.clone(*input.getDefiningOp(), scalars);
  }

  /// The row that holds each input; null if it is redone.
  DenseMap<Value, Value> inputs;
  Values results;
};

} // namespace

std::unique_ptr<Carrier> createSerial(const Recurrence &recurrence,
                                      Builder &builder, Widths widths) {
  return std::make_unique<Serial>(recurrence, builder, widths);
}

} // namespace weft
