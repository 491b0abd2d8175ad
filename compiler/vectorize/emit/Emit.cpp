// Builds the loops that run a plan's stages: an aligning step, the main loop
// and the tail; or for a loop with an exit, careful steps and a fast loop.
#include "compiler/vectorize/emit/Emit.h"

#include "compiler/vectorize/emit/Hazards.h"
#include "compiler/vectorize/emit/Stage.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using llvm::ElementCount;

namespace weft {
namespace {

class Emitter {
public:
  Emitter(const Legality &legality, const Plan &plan, unsigned vscale)
      : legality(legality), plan(plan), loop(legality.loop()),
        builder(loop.operation()), watches(legality),
        expectedTrips(expectedTripsOf(loop.operation())), vscale(vscale) {}

  Refusal run() {
    if (Refusal refusal = addGuards())
      return refusal;
    loop->replaceAllUsesWith(loop.more() ? emitSearch() : emitCounted());
    loop->erase();
    shortRun->setAttr(shortRunAttr, builder.getUnitAttr());
    return std::nullopt;
  }

private:
  Refusal addGuards() {
    auto tests = guardLanes(legality, watches.uncovered(), plan);
    if (auto *obstacle = std::get_if<Obstacle>(&tests))
      return *obstacle;
    safety = std::get<Safety>(tests);
    Guards guards(loop.operation());
    if (plan.selectsByLane &&
        llvm::any_of(legality.recurrences(), isSelectedByLane))
      counterBits =
          guards.require(
              guards.nonNegative(INT32_MAX - Polynomial::of(loop.trips())),
              "the loop has fewer than 2^31 iterations")
              ? 32
              : 64;
    return std::nullopt;
  }

  Stage stageOf(ElementCount lanes) {
    return {
        builder, legality, {lanes, plan.tailLanes, plan.lanes, counterBits}};
  }
  Values opened() { return stageOf(plan.tailLanes).open(loop.inits()); }
  Values closed(ValueRange values) {
    return stageOf(plan.tailLanes).close(values);
  }

  double expected(ElementCount lanes) const {
    return lanes.getKnownMinValue() * (lanes.isScalable() ? vscale : 1);
  }

  void mark(Operation *op, double trips) {
    op->setLoc(loop->getLoc());
    op->setAttr(attr::finished, builder.getUnitAttr());
    expectTrips(op, trips);
  }

  Values whenLikely(Value condition, ValueRange otherwise,
                    function_ref<Values()> body) {
    return builder.when(condition, otherwise, [&] {
      builder.getBlock()->getParentOp()->setAttr(likelyAttr,
                                                 builder.getUnitAttr());
      return body();
    });
  }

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

  /// If `runs`, repeats `step` from `position` on. That returns whether to go
  /// on, the next position and the next state; or the `stopped` that it gets.
  LoopOp
  emitWhile(ElementCount lanes, Value runs, double trips,
            function_ref<Values(Stage &, Value, ValueRange, ValueRange)> step) {
    LoopOp built;
    resume(whenLikely(runs, progress(), [&] {
      Stage stage = stageOf(lanes);
      Values inits{position};
      inits.append(stage.enter(shared));
      built = builder.whileLoop({}, inits, [&](Value, ValueRange carried) {
        Values stopped{builder.boolean(false)};
        llvm::append_range(stopped, carried);
        return step(stage, carried.front(), carried.drop_front(), stopped);
      });
      mark(built, trips);
      Values result{built.getResult(0)};
      result.append(stage.leave(built.getResults().drop_front(), shared));
      return result;
    }));
    return built;
  }

  /// The end of as many whole vectors as fit.
  Value wholeVectors(ElementCount lanes, Value trips) {
    Value whole =
        builder.both(builder.sub(trips, position),
                     builder.sub(builder.i64(0), builder.laneCount(lanes)));
    return builder.add(position, whole);
  }

  /// The stream that gains most from alignment: the first store, or else load.
  const LaneAccess *chiefStream() const {
    const LaneAccess *chief = nullptr;
    for (const LaneAccess &access : legality.lanes().accesses()) {
      if (access.kind == LaneAccess::Kind::Subsampled)
        return nullptr;
      if (access.isContiguous() && access.stride == access.bytes &&
          !loop.defines(access.address.substitute(loop.counter(), 0)) &&
          (!chief || std::pair(access.bytes, access.isWrite()) >
                         std::pair(chief->bytes, chief->isWrite())))
        chief = &access;
    }
    return chief;
  }

  Value addressAt(const LaneAccess &access, const Polynomial &address,
                  Value iteration) {
    return access.buildAddress(builder, address, [&](Value v) {
      return v == loop.counter() ? iteration : v;
    });
  }

  /// How many elements of `stream` lie before the next multiple of a vector.
  Value toAlignment(const LaneAccess &stream, Value iteration) {
    int64_t bytes = std::min<int64_t>(
        plan.alignment, plan.tailLanes.getKnownMinValue() * stream.bytes);
    Value gap =
        builder.both(builder.sub(builder.i64(0),
                                 addressAt(stream, stream.address, iteration)),
                     builder.i64(bytes - 1));
    return builder.createOrFold<arith::DivUIOp>(gap, builder.i64(stream.bytes));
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

  Values emitCounted() {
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

  /// Whether `access` stays a little behind a read that every iteration makes,
  /// and so within pages that one of the two has reached.
  bool isFollowing(const LaneAccess &access) const {
    constexpr int64_t smallestGranule = 16;
    return !access.access.mask &&
           llvm::any_of(
               legality.lanes().accesses(), [&](const LaneAccess &other) {
                 int64_t gap =
                     (other.address - access.address).asConstant().value_or(0);
                 gap = *access.stride.asConstant() > 0 ? gap : -gap;
                 return gap > 0 && gap <= smallestGranule &&
                        other.bytes == access.bytes && !other.access.mask &&
                        legality.positionOf(other) <
                            legality.speculativeSteps();
               });
  }

  /// How many iterations from `first`, which the source runs, can be looked at.
  Value reach(Value first) {
    constexpr int64_t unlimited = int64_t{1} << 40;
    Value lanes = loop.trips() ? builder.sub(loop.trips(), first)
                               : builder.i64(unlimited);
    for (const LaneAccess &access : legality.lanes().accesses()) {
      if (access.kind != LaneAccess::Kind::Linear ||
          legality.positionOf(access) >= legality.speculativeSteps())
        continue;

      if (isFollowing(access))
        continue;
      int64_t stride = *access.stride.asConstant();
      Value edge = addressAt(
          access, access.address + (stride > 0 ? access.bytes - 1 : 0), first);
      Value beyond = builder.sub(
          builder.create<ReadableBytesOp>(edge.getType(), edge, stride < 0),
          builder.i64(1));
      Value more = builder.createOrFold<arith::DivUIOp>(
          beyond, builder.i64(std::abs(stride)));
      lanes = builder.min(lanes, builder.add(more, builder.i64(1)));
    }
    return lanes;
  }

  /// One masked vector that stops exactly at the exit. Returns whether it did.
  Value emitCarefulStep() {
    Value width = builder.laneCount(plan.tailLanes);
    Value count = builder.min(reach(position), width);
    if (const LaneAccess *stream =
            plan.alignment != 0 ? chiefStream() : nullptr) {
      Value gap = toAlignment(*stream, position);
      count = builder.select(builder.less(builder.i64(0), gap),
                             builder.min(count, gap), count);
    }
    Stage stage = stageOf(plan.tailLanes);
    Values state = stage.enter(shared);
    Widener widener = stage.start(position, count);
    Value exit = builder.create<FirstLaneOp>(builder.getI64Type(),
                                             stage.findExits(widener, state));
    count = builder.select(widener.mayLookAhead, count, builder.i64(1));
    Value hasExited = builder.less(exit, count);
    widener.activateFirst(
        builder.select(hasExited, builder.add(exit, builder.i64(1)), count));
    shared = stage.leave(stage.finish(widener, state), shared);
    position = builder.add(position, count);
    return hasExited;
  }

  /// Whole vectors without an exit, as long as they end by `limit`.
  void emitFastLoop(ElementCount lanes, Value limit, Value mayRun,
                    double trips) {
    Value step = builder.laneCount(lanes), end = builder.sub(limit, step);
    auto fits = [&](Value first) {
      return builder.compare(Builder::Predicate::sle, first, end);
    };
    emitWhile(
        lanes, builder.both(mayRun, fits(position)), trips,
        [&](Stage &stage, Value first, ValueRange state, ValueRange stopped) {
          Widener widener = stage.start(first, {});
          Value exits = stage.findExits(widener, state);
          return whenLikely(
              builder.both(widener.mayLookAhead,
                           builder.invert(widener.anyLane(exits))),
              stopped, [&] {
                Value next = builder.add(first, step);
                Values passed{fits(next), next};
                passed.append(stage.finish(widener, state));
                return passed;
              });
        });
  }

  /// Goes from page to page, until an exit is near or a vector straddles two.
  void emitPages(Value mayRun) {
    resume(builder.when(mayRun, progress(), [&] {
      builder.getBlock()->getParentOp()->setAttr(longRunAttr,
                                                 builder.getUnitAttr());
      LoopOp pages =
          builder.whileLoop({}, progress(), [&](Value, ValueRange carried) {
            resume(carried);
            Value begin = position, limit = builder.add(begin, reach(begin));
            // The last iteration is left to a careful step, which sets all
            // results.
            if (loop.trips())
              limit =
                  builder.min(limit, builder.sub(loop.trips(), builder.i64(1)));
            emitFastLoop(plan.lanes, limit, safety.isWideSafe,
                         expectedTrips / expected(plan.lanes) / carefulSteps);
            if (plan.tailLanes != plan.lanes)
              emitFastLoop(plan.tailLanes, limit, {}, 1 / carefulSteps);
            Values next{builder.both(
                builder.less(begin, position),
                builder.compare(Builder::Predicate::eq, position, limit))};
            next.append(progress());
            return next;
          });
      mark(pages, 1);
      return Values(pages.getResults());
    }));
  }

  Values progress() const {
    Values values{position};
    values.append(shared);
    return values;
  }

  void resume(ValueRange from) {
    position = from.front();
    shared = from.drop_front();
  }

  /// Whether an outer loop compares one string with many, as in a hash chain or
  /// a sorted table. Most of those differ within a few elements.
  bool comparesCandidates() const {
    llvm::SmallDenseSet<Value> strings;
    for (const LaneAccess &access : legality.lanes().accesses())
      if (access.isContiguous() &&
          legality.positionOf(access) < legality.speculativeSteps())
        strings.insert(access.root);
    Loop outer = Loop::around(loop.operation());
    return outer && strings.size() == 2 &&
           llvm::any_of(strings,
                        [&](Value root) { return outer.defines(root); });
  }

  /// Runs up to `count` iterations as they are, and starts the loop from their
  /// results. Returns whether the last of them goes on.
  Value emitHead(int64_t count) {
    position = builder.i64(count);
    Values inits{builder.boolean(true)};
    llvm::append_range(inits, loop.inits());
    LoopOp head = builder.whileLoop(
        loop.trips() ? builder.min(loop.trips(), position) : position, inits,
        [&](Value counter, ValueRange carried) {
          Values arguments{counter};
          llvm::append_range(arguments, carried.drop_front());
          Values next = builder.inlineCopy(loop.body(), arguments);
          next.insert(next.begin(), Value(next.front()));
          return next;
        });
    expectTrips(head, static_cast<double>(count));
    cast<LoopOp>(loop.operation())
        .getStartsMutable()
        .assign(head.getResults().drop_front());
    return head.getResult(0);
  }

  Values emitSearch() {
    constexpr int64_t headLength = 8;
    position = builder.i64(0);
    Value runs = comparesCandidates() ? emitHead(headLength) : Value();
    if (loop.trips())
      runs = builder.both(runs, builder.less(position, loop.trips()));
    return builder.when(runs, loop.inits(), [&] {
      if (runs)
        builder.getBlock()->getParentOp()->setAttr(likelyAttr,
                                                   builder.getUnitAttr());
      shared = opened();
      shortRun =
          builder.whileLoop({}, progress(), [&](Value, ValueRange carried) {
            resume(carried);
            Value more = builder.invert(emitCarefulStep());
            if (loop.trips())
              more = builder.both(more, builder.less(position, loop.trips()));
            if (!plan.masksAll)
              emitPages(more);
            Values next{more};
            next.append(progress());
            return next;
          });
      mark(shortRun,
           plan.masksAll ? expectedTrips / expected(plan.lanes) : carefulSteps);
      return closed(shortRun->getResults().drop_front());
    });
  }

  /// One to start with, and one for the exit.
  static constexpr double carefulSteps = 2;

  const Legality &legality;
  const Plan &plan;
  Loop loop;
  Builder builder;
  Watches watches;
  double expectedTrips;
  unsigned vscale;
  Safety safety;
  unsigned counterBits = 0;
  /// The next iteration to run, and the carried values before it.
  Value position;
  Values shared;
  Operation *shortRun = nullptr;
};

} // namespace

Refusal emit(const Legality &legality, const Plan &plan, unsigned vscale) {
  return Emitter(legality, plan, vscale).run();
}

} // namespace weft
