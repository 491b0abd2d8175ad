// Applies each rewrite of a dependent loop, and tells the cost model what to
// expect of it.
#include "compiler/vectorize/Untangle.h"

#include "compiler/ir/Limits.h"
#include "compiler/transforms/flatten/Flatten.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/guards/Parallel.h"
#include "compiler/transforms/schedule/Distribute.h"
#include "compiler/transforms/schedule/Schedule.h"
#include "compiler/transforms/schedule/Sweeps.h"
#include "compiler/transforms/schedule/Wavefront.h"
#include "compiler/transforms/simplify/Simplify.h"
#include "compiler/vectorize/Blocking.h"
#include "compiler/vectorize/Cost.h"
#include "compiler/vectorize/Plan.h"
#include "compiler/vectorize/Prepare.h"

using namespace mlir;

namespace weft {
namespace {

using Loops = SmallVector<Loop>;

void mark(Loop loop, StringRef name) {
  loop->setAttr(name, UnitAttr::get(loop->getContext()));
}

/// Whether a long loop in `loop` sums floating-point numbers in their order.
bool holdsOrderedSum(Loop loop) {
  bool found = false;
  loop.body().walk([&](LoopLikeOpInterface op) {
    Loop inner(op);
    auto staysPut = [&](const Reference &store) {
      return store.isWrite() && store.bytes != 0 &&
             store.access.element.isFloat() &&
             !store.address.mentions(inner.counter());
    };
    found |= isLong(inner) &&
             (llvm::any_of(inner.carried(),
                           [](Value v) { return v.getType().isFloat(); }) ||
              llvm::any_of(referencesIn(op), staysPut));
  });
  return found;
}

/// Simplifies the kernel, and returns the parts that hold loops.
Loops nestsAmong(Candidate &candidate, ArrayRef<Part> parts) {
  auto names = llvm::map_to_vector(
      parts, [&](const Part &part) { return candidate.name(part.loop); });
  simplify(*candidate.kernel);
  Loops nests;
  for (Candidate::Name name : names)
    if (Loop loop = candidate.find(name); loop && !loop.isInnermost())
      nests.push_back(loop);
  return nests;
}

/// For one iteration of the innermost loop in `loop`, as Clang would run it.
double scalarCycles(Candidate &candidate, Loop loop, const Target &target) {
  Candidate::Name name = candidate.name(Loop::inside(loop.operation())[0]);
  Candidate trial = candidate.copy();
  prepareScalars(trial, name);
  return trial.find(name) ? priceOnce(trial.find(name), target) : 0;
}

/// Rows must fill a few lanes in most steps.
bool requireRoom(Loop rows, Loop columns, int64_t lag) {
  constexpr int64_t leastRows = 6;
  Guards guards(rows.operation());
  Value tall = guards.mayReach(Polynomial::of(rows.trips()), 2 * leastRows);
  Value wide =
      guards.mayReach(Polynomial::of(columns.trips()), leastRows * lag);
  return guards.require(guards.all(tall, wide),
                        "there are enough rows and columns");
}

/// The rows in a block, and the steps that it goes through. The rows that a
/// tile touches fill half of the second cache; a grid that fits there is one
/// block.
std::pair<Value, Value> chooseTile(const Sweeps &sweeps,
                                   const Setting &setting) {
  constexpr int64_t group = 4, leastDepth = 3, mostDepth = 32;
  Builder builder(sweeps.steps.operation());
  auto number = [&](int64_t value) { return builder.i64(value); };
  if (setting.isForced)
    return {number(group), number(leastDepth)};
  Value half =
      builder.div(number(setting.target.caches().level2 / 4),
                  builder.max(sweeps.buildRowBytes(builder), number(1)));
  Value depth =
      builder.min(builder.max(builder.div(half, number(sweeps.stepLag())),
                              number(leastDepth)),
                  number(mostDepth));
  Value size = builder.max(builder.both(half, number(-group)), number(group));
  Value whole =
      builder.add(sweeps.height(), number(mostDepth * sweeps.stepLag()));
  Value fits = builder.less(sweeps.height(), builder.mul(half, number(4)));
  return {builder.select(fits, whole, size), depth};
}

/// The iteration in which `store` writes what `load` always reads.
std::optional<Polynomial> crossingOf(const Reference &load,
                                     const Reference &store, Loop loop) {
  int64_t step =
      store.address.coefficientOf(loop.counter()).asConstant().value_or(0);
  if (load.isWrite() || !store.isWrite() || load.root != store.root ||
      load.bytes == 0 || std::abs(step) != load.bytes ||
      store.bytes != load.bytes || loop.defines(load.address))
    return std::nullopt;
  std::optional<Polynomial> point =
      (load.address - store.address.substitute(loop.counter(), 0))
          .dividedBy({step, {}});
  if (!point || loop.defines(*point) ||
      llvm::any_of(point->terms(), [](const Polynomial::Term &term) {
        return term.factors.size() > 1;
      }))
    return std::nullopt;
  return Dependence(load, store).along(loop).isCarried() ? point : std::nullopt;
}

} // namespace

Loops distributed(Candidate &candidate, Loop loop, const Setting &setting) {
  constexpr int64_t leastSize = 16, forcedSize = 4;
  if (!isPlain(loop) || !isLong(loop) || !holdsOrderedSum(loop) ||
      sizeOf(loop.operation()) > limits::versionedSize / 3 ||
      !proveIndependent(loop))
    return {};
  int64_t size = setting.isForced
                     ? forcedSize
                     : std::max(leastSize, lanesFor(loop, setting.target));
  auto width = static_cast<double>(size);
  double trips = expectedTripsOf(loop.operation());
  Loop strips = stripMine(loop, size);
  strips->setAttr(sourceAttr, loop->getAttr(sourceAttr));
  expectTrips(strips.operation(), std::max(trips / width, 1.0));
  expectTrips(loop.operation(), std::min(trips, width));
  mark(loop, exactTripsAttr);
  mark(loop, versionAttr);
  for (Loop inner : Loop::inside(loop.operation())) {
    std::optional<Extent> extent = Extent::of(inner, loop);
    // The margin keeps the diagonal itself out of the rectangle.
    if (extent && extent->isRagged())
      expectTrips(squareOff(*extent, 1).border.operation(), width / 2);
  }
  cancelTrips(loop.operation());
  expandResults(loop, size);
  loop->walk([](LoopLikeOpInterface op) { mark(Loop(op), distributedAttr); });
  candidate.notes[sourceOf(loop)].insert("distributed in strips of " +
                                         std::to_string(size));
  SmallVector<Part> parts = distribute(loop);
  if (llvm::none_of(parts, std::mem_fn(&Part::isParallel)))
    return {};
  for (auto [part, isParallel] : parts)
    if (isParallel)
      mark(part, attr::independent);
  return nestsAmong(candidate, parts);
}

Loops inWavefronts(Candidate &candidate, Loop loop, const Setting &setting) {
  // A shorter chain is faster than the transposes that would replace it.
  constexpr double leastCycles = 2.5;
  const int64_t tile = setting.isForced ? 4 : 8;
  Loops inside = Loop::inside(loop.operation());
  if (loop.more() || !isLong(loop) || inside.size() != 1 || inside[0].more() ||
      !inside[0].isInnermost() || !isLong(inside[0]) ||
      loop->hasAttr(attr::independent) ||
      tile * sizeOf(loop.operation()) > limits::unrolledSize ||
      !holdsRecurrence(inside[0]) || !proveIndependent(loop) ||
      (!setting.isForced &&
       scalarCycles(candidate, loop, setting.target) < leastCycles))
    return {};
  if (!columnsOf(loop)) {
    Loops nests = nestsAmong(candidate, distribute(loop));
    if (nests.size() != 1 || !columnsOf(nests[0]))
      return {};
    loop = nests[0];
  }
  Loop columns = columnsOf(loop);
  std::optional<int64_t> lag = findLag(loop, tile, Conflicts(loop));
  if (!lag || (!setting.isForced && !requireRoom(loop, columns, *lag)))
    return {};
  flatten(columns.operation());
  // Totals pass through other values on their way.
  if (!loop.carried().empty())
    dropOverflowFlags(columns.operation());
  double rows = expectedTripsOf(loop.operation()),
         width = expectedTripsOf(columns.operation());
  candidate.done[sourceOf(columns)] = "lanes run tiles of it in several rows";
  candidate.notes[sourceOf(loop)].insert("in wavefronts");
  forbidMore(loop);
  auto [steps, whole, partial] = skew(loop, tile, *lag);
  unflatten(partial.operation());
  for (Loop made : {steps, partial})
    made->setAttr(sourceAttr, whole->getAttr(sourceAttr));
  expectTrips(steps.operation(), rows);
  expectTrips(whole.operation(), width / static_cast<double>(tile));
  expectTrips(partial.operation(), 2);
  partial.body().walk([&](LoopLikeOpInterface op) {
    expectTrips(op, static_cast<double>(tile) / 2);
    mark(Loop(op), attr::finished);
  });
  // A tile of each row is all the registers there are.
  whole->setAttr(attr::width,
                 Builder(whole.operation())
                     .getI64IntegerAttr(lanesFor(whole, setting.target)));
  return {whole};
}

Loops inTimeTiles(Candidate &candidate, Loop loop, const Setting &setting) {
  auto isGrid = [](Loop sweep) {
    return !sweep.isInnermost() && isLong(sweep);
  };
  if (loop.constantTrips().value_or(INT64_MAX) < 2 ||
      llvm::none_of(Loop::inside(loop.operation()), isGrid) ||
      holdsOrderedSum(loop))
    return {};
  std::optional<Sweeps> sweeps = Sweeps::of(loop);
  if (!sweeps)
    return {};
  Loops inside = Loop::inside(sweeps->steps.operation());
  if (llvm::any_of(inside,
                   [&](Loop sweep) {
                     return isGrid(sweep) && proveIndependent(sweep);
                   }) ||
      !sweeps->findLag())
    return {};
  int64_t source = sourceOf(sweeps->steps);
  auto [size, depth] = chooseTile(*sweeps, setting);
  for (Loop made : sweeps->tile(size, depth)) {
    made->setAttr(sourceAttr, sweeps->steps->getAttr(sourceAttr));
    expectTrips(made.operation(), 1);
  }
  candidate.done[source] = "blocks of rows go through several steps";
  return inside;
}

Loops atCrossing(Candidate &candidate, Loop loop, const Setting &) {
  if (!loop.isInnermost() || loop.more() || !isLong(loop))
    return {};
  SmallVector<Reference, 0> all = referencesIn(loop.operation());
  for (const Reference &load : all)
    for (const Reference &store : all)
      if (std::optional<Polynomial> point = crossingOf(load, store, loop)) {
        double trips = expectedTripsOf(loop.operation());
        candidate.notes[sourceOf(loop)].insert("cut where it stores " +
                                               load.name());
        Loops pieces = splitAt(loop, *point);
        for (Loop piece : pieces)
          expectTrips(piece.operation(), piece == pieces[1] ? 1 : trips / 2);
        mark(pieces[1], attr::finished);
        return {pieces[0], pieces[2]};
      }
  return {};
}

} // namespace weft
