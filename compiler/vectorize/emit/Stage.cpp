// One vector of a loop's iterations, with its recurrences.
#include "compiler/vectorize/emit/Stage.h"

#include "compiler/vectorize/Plan.h"

using namespace mlir;

namespace weft {

Stage::Stage(Builder &builder, const Legality &legality, Widths widths)
    : builder(builder), legality(legality), lanes(widths.lanes) {
  for (const Recurrence &recurrence : legality.recurrences())
    carriers.push_back(Carrier::create(recurrence, builder, widths));
}

Carrier &Stage::carrierOf(Value carried) {
  const auto *owner =
      llvm::find_if(legality.recurrences(), [&](const Recurrence &recurrence) {
        return llvm::is_contained(recurrence.cycle.carried, carried);
      });
  return *carriers[owner - legality.recurrences().begin()];
}

Values Stage::convert(ValueRange values, Value (Carrier::*step)(Value)) {
  Values results;
  for (auto [carried, value] : zip(legality.loop().carried(), values))
    results.push_back((carrierOf(carried).*step)(value));
  return results;
}

Values Stage::open(ValueRange scalars) {
  return convert(scalars, &Carrier::open);
}
Values Stage::close(ValueRange shared) {
  return convert(shared, &Carrier::close);
}
Values Stage::enter(ValueRange shared) {
  Carrier::State state = unpack(convert(shared, &Carrier::enter));
  for (std::unique_ptr<Carrier> &carrier : carriers)
    carrier->spread(state);
  return pack(state);
}

Values Stage::leave(ValueRange packed, ValueRange entered) {
  Carrier::State state = unpack(packed);
  for (std::unique_ptr<Carrier> &carrier : carriers)
    carrier->collect(state);
  Values scalars;
  for (auto [carried, scalar] : zip(legality.loop().carried(), entered))
    scalars.push_back(carrierOf(carried).leave(state[carried], scalar));
  return scalars;
}

Values Stage::pack(const Carrier::State &state) const {
  Values packed = llvm::map_to_vector(legality.loop().carried(),
                                      [&](Value v) { return state.lookup(v); });
  for (const std::unique_ptr<Carrier> &carrier : carriers)
    packed.append(carrier->own);
  return packed;
}

Carrier::State Stage::unpack(ValueRange packed) {
  Carrier::State state;
  auto next = packed.begin();
  for (Value carried : legality.loop().carried())
    state[carried] = *next++;
  for (std::unique_ptr<Carrier> &carrier : carriers)
    for (Value &value : carrier->own)
      value = *next++;
  return state;
}

Widener Stage::start(Value first, Value count) {
  Widener widener(builder, legality, lanes, first);
  if (count)
    widener.activateFirst(count);
  return widener;
}

void Stage::run(Widener &widener, ArrayRef<Step> steps,
                const Carrier::State &state) {
  for (const Step &step : steps)
    if (step.recurrence)
      carriers[step.recurrence - legality.recurrences().begin()]->widen(widener,
                                                                        state);
    else if (!isa<GuardOp>(step.op))
      widener.widen(step);
  builder.setLoc(legality.loop()->getLoc());
}

Value Stage::findExits(Widener &widener, ValueRange state) {
  widener.isSpeculating = true;
  run(widener,
      legality.stepsOf(legality.loop().body())
          .take_front(legality.speculativeSteps()),
      unpack(state));
  widener.isSpeculating = false;
  return builder.both(widener.active.mask,
                      builder.invert(widener.vector(legality.loop().more())));
}

Values Stage::finish(Widener &widener, ValueRange state) {
  Carrier::State values = unpack(state);
  run(widener,
      legality.stepsOf(legality.loop().body())
          .drop_front(legality.speculativeSteps()),
      values);
  return advance(widener, values);
}

Values Stage::finishWatched(Widener &widener, ValueRange state,
                            const Watches &watches, ValueRange stopped,
                            function_ref<Values(Values)> passed) {
  Carrier::State values = unpack(state);
  ArrayRef<Step> steps = legality.stepsOf(legality.loop().body());
  auto runFrom = [&](auto &self, size_t step) -> Values {
    for (; step < steps.size(); ++step) {
      if (Value passes = watches.pass(widener, step))
        return builder.when(passes, stopped, [&] {
          builder.getBlock()->getParentOp()->setAttr(likelyAttr,
                                                     builder.getUnitAttr());
          run(widener, steps[step], values);
          return self(self, step + 1);
        });
      run(widener, steps[step], values);
    }
    return passed(advance(widener, values));
  };
  return runFrom(runFrom, 0);
}

Values Stage::advance(Widener &widener, Carrier::State &state) {
  for (std::unique_ptr<Carrier> &carrier : carriers)
    carrier->advance(widener, state);
  return pack(state);
}

} // namespace weft
