// Runs a loop of known length: an aligning step, the main loop and the tail.
#include "compiler/vectorize/emit/Runner.h"

using namespace mlir;
using llvm::ElementCount;

namespace weft {
namespace {

class Counted : public Runner {
public:
  using Runner::Runner;

  Values run() {
    Value none = builder.i64(0), all = builder.max(loop.trips(), none);
    Value trips = builder.select(safety.isSafe, all, none);
    position = builder.i64(0);
    shared = opened();
    bool isKnown = loop.constantTrips() || loop->hasAttr(exactTripsAttr);
    double left = expectedTrips;
    // The share of the expected iterations that a stage takes.
    auto share = [&](ElementCount lanes) {
      double rest = isKnown ? std::fmod(left, expected(lanes))
                            : std::min(left, (expected(lanes) - 1) / 2);
      return (std::exchange(left, rest) - rest) / expected(lanes);
    };
    if (!plan.masksAll)
      emitMain(trips, share(plan.lanes));
    if (plan.masksTail) {
      if (!plan.masksAll && plan.tailLanes == plan.lanes && watches.empty()) {
        emitMaskedStep(builder.sub(trips, position));
        position = trips;
      } else {
        double vectors = left / expected(plan.tailLanes);
        emitStage(plan.tailLanes, trips, true,
                  isKnown ? std::ceil(vectors) : vectors + 0.5);
      }
      return watches.empty() && !safety.isSafe ? closed(shared)
                                               : emitRest(all, 0);
    }
    if (plan.tailLanes != plan.lanes)
      emitStage(plan.tailLanes, wholeVectors(plan.tailLanes, trips), false,
                share(plan.tailLanes));
    // As many again for the branch that ends it, which is hard to predict.
    return emitRest(all, isKnown ? left : 2 * left);
  }

  /// The last stage that was built in vectors.
  Operation *shortRun = nullptr;

private:
  /// Runs the iterations in `[position, end)`, and moves `position` there.
  void emitStage(ElementCount lanes, Value end, bool isMasked, double trips) {
    if (!watches.empty())
      return emitWatchedStage(lanes, end, isMasked, trips);
    Value begin = std::exchange(position, end), step = builder.laneCount(lanes);
    shared = whenLikely(builder.less(begin, end), shared, [&] {
      Stage stage = stageOf(lanes);
      shortRun = builder.forLoop(
          begin, end, step, stage.enter(shared),
          [&](Value first, ValueRange state) {
            Widener widener = stage.start(
                first, isMasked ? builder.min(builder.sub(end, first), step)
                                : Value());
            return stage.finish(widener, state);
          });
      mark(shortRun, trips);
      return stage.leave(shortRun->getResults(), shared);
    });
  }

  /// The same, but it stops before a vector in which a watch fails.
  void emitWatchedStage(ElementCount lanes, Value end, bool isMasked,
                        double trips) {
    Value step = builder.laneCount(lanes);
    shortRun = emitWhile(
        lanes, builder.less(position, end), trips,
        [&](Stage &stage, Value first, ValueRange state, ValueRange stopped) {
          Value count =
              isMasked ? builder.min(builder.sub(end, first), step) : Value();
          Widener widener = stage.start(first, count);
          return stage.finishWatched(
              widener, state, watches, stopped, [&](Values next) {
                Value after = builder.add(first, count ? count : step);
                next.insert(next.begin(), {builder.less(after, end), after});
                return next;
              });
        });
  }

  /// The end of as many whole vectors as fit.
  Value wholeVectors(ElementCount lanes, Value trips) {
    Value whole =
        builder.both(builder.sub(trips, position),
                     builder.sub(builder.i64(0), builder.laneCount(lanes)));
    return builder.add(position, whole);
  }

  /// Runs `count` iterations, from none to a vector's worth.
  void emitMaskedStep(Value count) {
    shared = whenLikely(builder.less(builder.i64(0), count), shared, [&] {
      shortRun = builder.getBlock()->getParentOp();
      Stage stage = stageOf(plan.tailLanes);
      Values state = stage.enter(shared);
      Widener widener = stage.start(position, count);
      return stage.leave(stage.finish(widener, state), shared);
    });
  }

  void emitAlignment(const LaneAccess &stream, Value trips) {
    // A short run loses more by the extra step than it gains.
    constexpr int64_t leastVectors = 12;
    Value isLong = builder.less(builder.mul(builder.laneCount(plan.tailLanes),
                                            builder.i64(leastVectors)),
                                trips);
    Value count =
        builder.select(isLong, toAlignment(stream, position), position);
    emitMaskedStep(count);
    position = count;
  }

  /// A run that is shorter than the main loop's step spends nothing on it.
  void emitMain(Value trips, double expectedSteps) {
    const LaneAccess *stream =
        plan.alignment != 0 && watches.empty() ? chiefStream() : nullptr;
    // Rows of narrow elements are few vectors long, and wait for arithmetic.
    if (stream && stream->bytes < 4 && Loop::around(loop.operation()))
      stream = nullptr;
    Value isLong = stream || safety.isWideSafe
                       ? builder.compare(Builder::Predicate::sge, trips,
                                         builder.laneCount(plan.lanes))
                       : Value();
    auto run = [&] {
      if (stream)
        emitAlignment(*stream, trips);
      emitStage(plan.lanes,
                builder.select(safety.isWideSafe,
                               wholeVectors(plan.lanes, trips), position),
                false, expectedSteps);
      return progress();
    };
    resume(isLong ? whenLikely(isLong, progress(), run) : run());
  }

  /// Runs a scalar copy of the loop from `position` on.
  Values emitRest(Value trips, double expectedRest) {
    Operation *rest =
        builder.forLoop(position, trips, builder.i64(1), closed(shared),
                        [&](Value counter, ValueRange carried) {
                          Values arguments{counter};
                          llvm::append_range(arguments, carried);
                          return builder.inlineCopy(loop.body(), arguments);
                        });
    rest->walk([&](LoopLikeOpInterface inner) {
      inner->setAttr(attr::finished, builder.getUnitAttr());
    });
    rest->walk([](GuardOp guard) { guard.erase(); });
    mark(rest, expectedRest);
    return rest->getResults();
  }
};

} // namespace

Values emitCounted(const GuardedPlan &guarded) {
  Counted counted(guarded);
  Values results = counted.run();
  counted.shortRun->setAttr(shortRunAttr,
                            UnitAttr::get(counted.shortRun->getContext()));
  return results;
}

} // namespace weft
