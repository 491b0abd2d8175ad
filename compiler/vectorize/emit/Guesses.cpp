// Recurrences whose values are guessed for a whole vector. The source's own
// operations then check each lane against the one before, so a guess need not
// allow for overflow. A vector that fails runs lane by lane.
#include "compiler/vectorize/emit/Carry.h"

using namespace mlir;
using mlir::vector::CombiningKind;

namespace weft {
namespace {

class Guessed : public Carrier {
public:
  using Carrier::Carrier;

  void widen(Widener &widener, const State &state) final {
    const Cycle &cycle = recurrence.cycle;
    Loop loop = widener.legality.loop();
    Values guesses, outcome;
    for (Value value : cycle.carried) {
      Value before = builder.splat(state.lookup(value), lanes);
      Value after = guesses.emplace_back(guess(widener, before));
      bool stays = after == before;
      widener.setVector(
          value, stays ? before : builder.create<ShiftInOp>(before, after));
      outcome.push_back(
          stays ? state.lookup(value)
                : extractLane(builder, after, widener.lastActiveLane()));
    }
    for (Operation *op : cycle.ops)
      widener.widen(op);
    Value isWrong = builder.splat(builder.boolean(false), lanes);
    for (auto [value, guessed] : zip(cycle.carried, guesses))
      isWrong = builder.either(
          isWrong,
          differing(builder, widener.vector(loop.nextOf(value)), guessed));

    Values outputs = cycle.outputs();
    auto withOutputs = [&](Values values) {
      for (Value output : outputs)
        values.push_back(widener.vector(output));
      return values;
    };
    results = whenUnlikely(
        builder, widener.anyLane(builder.both(widener.active.mask, isWrong)),
        withOutputs(outcome), [&] {
          std::unique_ptr<Carrier> serial =
              createSerial(recurrence, builder, {lanes, lanes, lanes});
          State exact = state;
          serial->widen(widener, state);
          serial->advance(widener, exact);
          return withOutputs(llvm::map_to_vector(
              cycle.carried, [&](Value v) { return exact.lookup(v); }));
        });
    for (auto [output, vector] :
         zip(outputs, ArrayRef(results).take_back(outputs.size())))
      widener.setVector(output, vector);
  }

  void advance(Widener & /*widener*/, State &state) final {
    for (auto [value, result] : zip(recurrence.cycle.carried, results))
      state[value] = result;
  }

private:
  /// What each lane passes on, given a splat of what the first one gets.
  virtual Value guess(Widener & /*widener*/, Value before) { return before; }

  Values results;
};

bool has(const Recurrence &recurrence, Link::Kind kind) {
  return llvm::any_of(recurrence.links,
                      [&](const Link &link) { return link.kind == kind; });
}

bool hasTwoBounds(const Recurrence &recurrence) {
  return has(recurrence, Link::Kind::Min) && has(recurrence, Link::Kind::Max);
}

/// Each iteration is `min(max(sum + shift, floor), ceiling)`, and so is any run
/// of them.
class BoundedSum : public Guessed {
public:
  using Guessed::Guessed;

private:
  /// A bound that is null does not apply.
  struct Function {
    Value shift, floor, ceiling;
  };

  /// `first`, and then `second`.
  Function compose(Function first, const Function &second) {
    if (second.shift)
      for (Value *part : {&first.shift, &first.floor, &first.ceiling})
        *part = *part ? builder.add(*part, second.shift) : Value();
    if (second.floor) {
      first.floor =
          first.floor ? builder.max(first.floor, second.floor) : second.floor;
      if (first.ceiling)
        first.ceiling = builder.max(first.ceiling, second.floor);
    }
    if (second.ceiling)
      first.ceiling = first.ceiling ? builder.min(first.ceiling, second.ceiling)
                                    : second.ceiling;
    return first;
  }

  Function ofOneIteration(Widener &widener, Value zero) {
    Function whole{zero};
    for (const Link &link : recurrence.links) {
      Value operand = widener.vector(link.operand);
      if (link.kind == Link::Kind::Subtract)
        operand = builder.sub(zero, operand);
      whole = compose(
          whole, link.kind == Link::Kind::Min   ? Function{.ceiling = operand}
                 : link.kind == Link::Kind::Max ? Function{.floor = operand}
                                                : Function{operand});
    }
    return whole;
  }

  Value guess(Widener &widener, Value before) override {
    Type type = before.getType();
    Value zero = builder.zero(type);
    Function each = ofOneIteration(widener, zero);
    if (hasTwoBounds(recurrence)) {
      int64_t far = llvm::maxIntN(bitsOf(type) - 1);
      for (unsigned distance = 1; distance < lanes.getFixedValue();
           distance *= 2)
        each = compose({slideUp(builder, each.shift, zero, distance),
                        slideUp(builder, each.floor,
                                builder.integer(type, -far), distance),
                        slideUp(builder, each.ceiling,
                                builder.integer(type, far), distance)},
                       each);
      return builder.min(
          builder.max(builder.add(before, each.shift), each.floor),
          each.ceiling);
    }
    // Seen from the plain running sum, one bound is a running extreme.
    Value sums =
        builder.create<ScanOp>(CombiningKind::ADD, each.shift, Value());
    CombiningKind kind =
        each.floor ? CombiningKind::MAXSI : CombiningKind::MINSI;
    Value extremes = builder.create<ScanOp>(
        kind, builder.sub(each.floor ? each.floor : each.ceiling, sums),
        Value());
    return builder.add(sums,
                       vector::makeArithReduction(builder, builder.getLoc(),
                                                  kind, extremes, before));
  }
};

} // namespace

std::unique_ptr<Carrier> createGuessed(const Recurrence &recurrence,
                                       Builder &builder, Widths widths) {
  if (recurrence.kind == Recurrence::Kind::Records)
    return std::make_unique<Guessed>(recurrence, builder, widths);
  if (widths.lanes.isScalable() && hasTwoBounds(recurrence))
    return createSerial(recurrence, builder, widths);
  return std::make_unique<BoundedSum>(recurrence, builder, widths);
}

} // namespace weft
