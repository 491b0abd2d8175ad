// Runs a loop with an exit: careful steps, and between them fast loops that
// stay within a page.
#include "compiler/vectorize/emit/Runner.h"

using namespace mlir;
using llvm::ElementCount;

namespace weft {
namespace {

class Search : public Runner {
public:
  using Runner::Runner;

  Values run() {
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
      LoopOp steps =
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
      steps->setAttr(shortRunAttr, builder.getUnitAttr());
      mark(steps,
           plan.masksAll ? expectedTrips / expected(plan.lanes) : carefulSteps);
      return closed(steps.getResults().drop_front());
    });
  }

private:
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

  /// One to start with, and one for the exit.
  static constexpr double carefulSteps = 2;
};

} // namespace

Values emitSearch(const GuardedPlan &guarded) { return Search(guarded).run(); }

} // namespace weft
