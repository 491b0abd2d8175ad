// Runs an inner loop that lanes leave at different times, until none is left.
#include "compiler/vectorize/Plan.h"
#include "compiler/vectorize/emit/Widener.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace weft {
namespace {

/// What a carried value becomes in a lane that goes on, and in one that leaves.
struct Fate {
  Value going, leaving;
  /// Of `leaving` among the extra carried values, if it needs one.
  std::optional<size_t> slot;
};

Value outcome(Builder &builder, Loop loop, Value carried, bool goesOn) {
  Conditions given;
  if (loop.more())
    given.assume(loop.more(), goesOn);
  Value next = given.resolve(loop.nextOf(carried));
  std::optional<bool> truth =
      next.getType().isInteger(1) ? given.decide(next) : std::nullopt;
  return truth ? builder.boolean(*truth) : next;
}

} // namespace

// A lane that has left goes on computing, and its values mean nothing. Those
// that are wanted afterwards either stop changing, or are kept in a copy.
void Widener::widenDivergentLoop(Loop inner) {
  bool tripsVary = legality.lanes().varies(inner.trips());
  auto isBelowTrips = [&](Value counter) {
    return tripsVary ? builder.less(builder.splat(counter, lanes),
                                    vector(inner.trips()))
                     : Value();
  };
  Values inits = mapped(inner.inits(), inner.carried()), starts = inits;
  SmallVector<Fate> fates;
  for (auto [carried, init] : zip(inner.carried(), inits)) {
    Fate &fate = fates.emplace_back(outcome(builder, inner, carried, true));
    if (inner.resultOf(carried).use_empty())
      continue;
    fate.leaving = tripsVary ? inner.nextOf(carried)
                             : outcome(builder, inner, carried, false);
    if (!tripsVary && fate.leaving != carried && inner.defines(fate.leaving)) {
      fate.slot = starts.size();
      starts.push_back(init);
    }
  }
  starts.push_back(builder.both(builder.both(active.mask, maskOf({})),
                                isBelowTrips(builder.i64(0))));

  auto body = [&](Value counter, ValueRange state) {
    llvm::SaveAndRestore outer(active, Active{state.back(), {}});
    scalars.map(inner.counter(), counter);
    bind(inner.carried(), state);
    widen(inner.body(), {});
    Value staying =
        builder.both(builder.both(active.mask, vector(inner.more())),
                     isBelowTrips(builder.add(counter, builder.i64(1))));
    Values next(state);
    for (auto [carried, fate, value] : zip(inner.carried(), fates, next)) {
      if (fate.leaving && tripsVary)
        value = builder.select(active.mask, vector(fate.leaving), value);
      else if (fate.leaving == carried)
        value = builder.select(staying, vector(fate.going), value);
      else
        value = vector(fate.going);
      if (fate.slot)
        next[*fate.slot] = builder.select(active.mask, vector(fate.leaving),
                                          state[*fate.slot]);
    }
    next.back() = staying;
    next.insert(next.begin(), anyLane(staying));
    return next;
  };

  Value limit = tripsVary || !inner.trips() ? Value() : scalar(inner.trips());
  Value runs = tripsVary ? anyLane(starts.back())
               : limit   ? builder.less(builder.i64(0), limit)
                         : Value();
  bind(inner->getResults(), builder.when(runs, inits, [&] {
    LoopOp wide = builder.whileLoop(limit, starts, body);
    inherit(wide, inner);
    // The slowest lane sets the pace.
    constexpr double slowdownPerDoubling = 0.15;
    expectTrips(wide, expectedTripsOf(inner.operation()) *
                          (1 + slowdownPerDoubling *
                                   llvm::Log2_32(lanes.getKnownMinValue())));
    Values results(wide.getResults().take_front(inits.size()));
    for (auto [carried, fate, result] : zip(inner.carried(), fates, results))
      if (!tripsVary && fate.leaving && fate.leaving != carried) {
        Value left =
            fate.slot ? wide.getResult(*fate.slot) : vector(fate.leaving);
        result = limit ? builder.select(wide.getResults().back(), result, left)
                       : left;
      }
    return results;
  }));
}

} // namespace weft
