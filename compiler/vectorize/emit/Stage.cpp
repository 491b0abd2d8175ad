// One vector of a loop's iterations, with its recurrences.
#include "compiler/vectorize/emit/Stage.h"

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
  return convert(shared, &Carrier::enter);
}

Values Stage::leave(ValueRange state, ValueRange entered) {
  Values scalars;
  for (auto [carried, value, scalar] :
       zip(legality.loop().carried(), state, entered))
    scalars.push_back(carrierOf(carried).leave(value, scalar));
  return scalars;
}

Carrier::State Stage::byCarried(ValueRange state) const {
  Carrier::State result;
  for (auto [carried, value] : zip(legality.loop().carried(), state))
    result[carried] = value;
  return result;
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
    else
      widener.widen(step);
  builder.setLoc(legality.loop()->getLoc());
}

Value Stage::findExits(Widener &widener, ValueRange state) {
  widener.isSpeculating = true;
  run(widener,
      legality.stepsOf(legality.loop().body())
          .take_front(legality.speculativeSteps()),
      byCarried(state));
  widener.isSpeculating = false;
  return builder.both(widener.active.mask,
                      builder.invert(widener.vector(legality.loop().more())));
}

Values Stage::finish(Widener &widener, ValueRange state) {
  Carrier::State values = byCarried(state);
  run(widener,
      legality.stepsOf(legality.loop().body())
          .drop_front(legality.speculativeSteps()),
      values);
  for (std::unique_ptr<Carrier> &carrier : carriers)
    carrier->advance(widener, values);
  return llvm::map_to_vector(legality.loop().carried(),
                             [&](Value v) { return values.lookup(v); });
}

} // namespace weft
