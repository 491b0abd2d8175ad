// Adds the guards that a plan needs, and replaces the loop by its stages.
#include "compiler/vectorize/emit/Emit.h"

#include "compiler/vectorize/emit/Runner.h"

using namespace mlir;

namespace weft {

static unsigned guardCounter(const Legality &legality, const Plan &plan) {
  if (!plan.selectsByLane ||
      llvm::none_of(legality.recurrences(), isSelectedByLane))
    return 0;
  Guards guards(legality.loop().operation());
  Value fits =
      guards.nonNegative(INT32_MAX - Polynomial::of(legality.loop().trips()));
  return guards.require(fits, "the loop has fewer than 2^31 iterations") ? 32
                                                                         : 64;
}

Refusal emit(const Legality &legality, const Plan &plan, unsigned vscale) {
  Watches watches(legality);
  auto tests = guardLanes(legality, watches.uncovered(), plan);
  if (auto *obstacle = std::get_if<Obstacle>(&tests))
    return *obstacle;
  GuardedPlan guarded{legality,
                      plan,
                      watches,
                      vscale,
                      std::get<Safety>(tests),
                      guardCounter(legality, plan)};
  Loop loop = legality.loop();
  loop->replaceAllUsesWith(loop.more() ? emitSearch(guarded)
                                       : emitCounted(guarded));
  loop->erase();
  return std::nullopt;
}

} // namespace weft
