// Vectorizes one chosen loop: legality, plans, their prices, and the best.
#include "compiler/vectorize/Vectorize.h"

#include "compiler/analysis/Induction.h"
#include "compiler/analysis/Ranges.h"
#include "compiler/transforms/append/Append.h"
#include "compiler/transforms/flatten/Flatten.h"
#include "compiler/transforms/forward/Forward.h"

#include "compiler/transforms/math/ExpandMath.h"
#include "compiler/transforms/narrow/Narrow.h"
#include "compiler/transforms/reduce/Reduce.h"
#include "compiler/transforms/simplify/Rebuild.h"
#include "compiler/transforms/simplify/Simplify.h"
#include "compiler/vectorize/Cost.h"
#include "compiler/vectorize/Prepare.h"
#include "compiler/vectorize/ShareLoads.h"
#include "compiler/vectorize/ShortRuns.h"
#include "compiler/vectorize/emit/Emit.h"

using namespace mlir;
using llvm::ElementCount;

namespace weft {
namespace {

/// A plan must save this share of the scalar time, since prices are rough.
constexpr double leastGain = 0.12, leastSerialGain = 0.25;
/// The same for a lone loop of a few cycles, which Clang would unroll.
constexpr double leastLightGain = 0.35, lightCycles = 4;
/// A wider plan must be this much faster than a narrower one.
constexpr double widerMargin = 0.02, streamingMargin = 0.2;
/// What a stream loses by not being aligned, which no price includes.
constexpr double misalignment = 1.15;

/// The widths of the elements that lanes will hold, but for addresses.
struct ElementBits {
  /// In memory.
  unsigned narrowest = 64, widestAccessed = 8;
  unsigned widest = 8;

  explicit ElementBits(const Legality &legality) {
    for (const LaneAccess &access : legality.lanes().accesses())
      if (access.kind != LaneAccess::Kind::Uniform) {
        narrowest = std::min(narrowest, bitsOf(access.access.element));
        widestAccessed =
            std::max(widestAccessed, bitsOf(access.access.element));
      }
    widest = widestAccessed;
    legality.loop().body().walk([&](Operation *op) {
      for (Value result : op->getResults())
        if (legality.lanes().varies(result) && !result.getType().isInteger(64))
          widest = std::max(widest, bitsOf(result.getType()));
    });
    narrowest = std::min(narrowest, widest);
  }
};

/// Whether the loop only streams through several arrays. LLVM then shuffles the
/// parts of wide accesses out of order, which hardware prefetchers follow
/// badly.
bool isStreaming(const Legality &legality) {
  llvm::SmallDenseMap<Value, unsigned> arrays;
  for (const LaneAccess &access : legality.lanes().accesses())
    // A stencil finds most of its data in the first cache.
    if (access.isContiguous() && ++arrays[access.root] > 3)
      return false;
  return arrays.size() > 2 && legality.recurrences().empty() &&
         legality.loop().isInnermost();
}

/// The wide terms of such a sum never come to exist.
bool sumsNarrow(const Legality &legality) {
  return llvm::any_of(legality.recurrences(), [](const Recurrence &r) {
    return r.wideningSum.has_value();
  });
}

/// Whether an inner loop reads at subscripts that it has just loaded.
bool gathers(Loop loop) {
  return llvm::any_of(referencesIn(loop.operation()), [&](const Reference &r) {
    Loop inner = Loop::around(r.op);
    return inner != loop && !inner.more() &&
           r.address.mentions([&](Value symbol) {
             return !isFunctionOfCounter(symbol, inner) &&
                    !carriedBehind(symbol);
           });
  });
}

class Search {
public:
  Search(Candidate prepared, Candidate::Name name, const Target &target,
         const PlannerOptions &options, double scalarIteration,
         double otherCycles, const ShortRuns &shortRuns)
      : prepared(std::move(prepared)), name(name), target(target),
        unit(target.vectorUnit()), options(options),
        scalarIteration(scalarIteration), otherCycles(otherCycles),
        shortRuns(shortRuns) {}

  Attempt run() {
    Loop loop = prepared.find(name);
    Legality narrowest(loop, 2);
    if (narrowest.obstacle())
      return *narrowest.obstacle();

    for (const Recurrence &recurrence : narrowest.recurrences())
      if (recurrence.mayBeSerial())
        serialReason = narrowest.explain(recurrence);
    shortRuns.inspect(narrowest);
    // A heavier body waits for arithmetic, not for memory.
    constexpr double lightIteration = 10;
    bool streams = scalarIteration < lightIteration && isStreaming(narrowest);
    streamingLanes =
        streams ? unit.fixedBits / ElementBits(narrowest).narrowest : ~0U;
    if (unit.scalableBits != 0)
      tryWidths(narrowest, /*isScalable=*/true);
    if (unit.fixedBits != 0 && !(best && options.force))
      tryWidths(narrowest, /*isScalable=*/false);
    if (best)
      return std::move(*best);
    return obstacle.value_or(
        Obstacle{"NoVectors", "the target has no vector instructions for it"});
  }

  /// What keeps part of the loop scalar, if anything does.
  std::string serialReason;

private:
  SmallVector<unsigned> widthsFor(const Legality &legality, unsigned fill,
                                  unsigned fillNarrowest,
                                  unsigned vscale) const {
    Loop loop = legality.loop();
    auto asked = loop->getAttrOfType<IntegerAttr>(attr::width);
    if (uint64_t lanes = options.forcedLanes != 0 ? options.forcedLanes
                         : asked ? llvm::divideCeil(asked.getInt(), vscale)
                                 : 0)
      return {static_cast<unsigned>(
          std::clamp<uint64_t>(llvm::bit_floor(lanes), 2, 256))};
    // A short loop or a near dependence asks for less than a register.
    uint64_t limit = llvm::bit_ceil(static_cast<uint64_t>(
        std::max(2.0, expectedTripsOf(loop.operation()))));
    SmallVector<unsigned> widths;
    for (const Edge &edge : legality.order().edges)
      if (edge.distance > 1 && edge.distance < fill && widths.empty())
        widths.push_back(llvm::bit_floor(static_cast<unsigned>(edge.distance)));
    if (limit < fill)
      widths.push_back(limit);
    constexpr unsigned mostUnrolled = 4;

    unsigned most =
        std::max(mostUnrolled * (sumsNarrow(legality) ? fillNarrowest : fill),
                 fillNarrowest);
    for (unsigned lanes = fill; lanes <= std::min<uint64_t>(limit, most);
         lanes *= 2)
      widths.push_back(lanes);
    return widths;
  }

  void tryWidths(const Legality &legality, bool isScalable) {
    ElementBits elements(legality);
    unsigned bits = isScalable ? unit.scalableBits : unit.fixedBits;
    unsigned fill = std::max(2U, bits / elements.widest);
    Loop loop = legality.loop();
    bool isInnermost = loop.isInnermost();
    std::optional<bool> masksTail;
    for (unsigned width : widthsFor(legality, fill, bits / elements.narrowest,
                                    isScalable ? unit.typicalVscale : 1)) {
      Plan plan{.lanes = ElementCount::get(width, isScalable),
                .tailLanes =
                    ElementCount::get(std::min(width, fill), isScalable)};
      // A search that a step or two finish has no use for a fast loop.
      plan.masksAll = (isScalable && unit.hasActiveLength) ||
                      (loop.more() && loop.trips() &&
                       Ranges().max(loop.trips()) <= 2 * width);
      plan.selectsByLane =
          unit.registers > 16 || Loop::around(loop.operation());
      if (plan.masksAll)
        plan.tailLanes = plan.lanes;
      // The narrowest plan settles whether masks beat a scalar tail.
      if (!masksTail) {
        double masked = tryPlan(aligned(plan, isInnermost));

        plan.masksTail = false;
        masksTail = isScalable || loop.more() || masked <= tryPlan(plan);
        if (obstacle && !best && obstacle->tag == "Overlap")
          return;
        continue;
      }
      plan.masksTail = *masksTail;
      // Only a step that fills a register can align a stream to one. Rows of
      // narrow elements are not aligned, and may be short.
      if (aligned(plan, isInnermost).alignment != 0 &&
          (!Loop::around(loop.operation()) || sumsNarrow(legality)))
        plan.tailLanes = ElementCount::getFixed(
            std::min(width, std::max(fill, bits / elements.widestAccessed)));
      tryPlan(aligned(plan, isInnermost));
      // Around inner loops, a narrow tail takes as long as a wide one.
      if (!isInnermost && plan.masksTail && plan.tailLanes != plan.lanes) {
        plan.tailLanes = plan.lanes;
        tryPlan(plan);
      }
    }
  }

  /// Vectors of a whole cache line run at half speed unless aligned.
  Plan aligned(Plan plan, bool isInnermost) const {
    if (isInnermost && plan.masksTail && !plan.masksAll &&
        !plan.lanes.isScalable() && unit.fixedBits / 8 >= target.caches().line)
      plan.alignment = unit.fixedBits / 8;
    return plan;
  }

  double tryPlan(const Plan &plan) {
    Candidate candidate = prepared.copy();
    Operation *kernel = *candidate.kernel;
    Loop loop = candidate.find(name);
    int64_t source = sourceOf(loop);
    Plan masked = plan;
    masked.masksTail = true;
    bool missesAlignment = plan.alignment == 0 && !loop.constantTrips() &&
                           aligned(masked, loop.isInnermost()).alignment != 0;
    for (Loop inner : Loop::inside(loop.operation()))
      inner->walk([&](LoopLikeOpInterface op) {
        candidate.done[sourceOf(Loop(op))] =
            "lanes run iterations of a loop around it";
      });
    // Of a loop's several versions, the first is the one that matters.
    candidate.done.emplace(
        source, plan.describe() + (loop.isInnermost() ? "" : ", outer loop"));
    if (!options.force)
      shortRuns.addGuard(loop);
    Legality legality(loop, int64_t{plan.lanes.getKnownMinValue()} *
                                (plan.lanes.isScalable() ? unit.maxVscale : 1));
    if (Refusal refusal = legality.obstacle()
                              ? legality.obstacle()
                              : emit(legality, plan, unit.typicalVscale)) {
      obstacle = refusal;
      return HUGE_VAL;
    }
    finish(kernel);
    candidate.cycles = priceKernel(kernel, target);
    if (missesAlignment)
      candidate.cycles +=
          (misalignment - 1) * std::max(candidate.cycles - otherCycles, 0.0);
    shortRuns.setLength(kernel, plan);
    double cycles = candidate.cycles;
    double margin = plan.lanes.getKnownMinValue() > streamingLanes
                        ? streamingMargin
                        : widerMargin;
    // A scalable plan comes first, and so wins a tie. It also gains more on a
    // CPU with longer registers than expected, so that tie is a wide one.
    constexpr double scalableMargin = 0.25;
    if (isBestScalable && !plan.lanes.isScalable() &&
        unit.typicalVscale < unit.maxVscale)
      margin = scalableMargin;
    if (std::isfinite(cycles) &&
        (!best || best->cycles - cycles >
                      margin * std::max(best->cycles - otherCycles, 0.0))) {
      best = std::move(candidate);
      isBestScalable = plan.lanes.isScalable();
    }
    return cycles;
  }

  void finish(Operation *kernel) const {
    expandMath(kernel, unit);
    expandAppends(kernel);
    unflatten(kernel);
    simplify(kernel);
    sinkHorizontalSums(kernel);
    narrowVectors(kernel);
    forwardAccesses(kernel);
    carryWindows(kernel);
    shareLoads(kernel, target);
    simplify(kernel);
  }

  Candidate prepared;
  Candidate::Name name;
  const Target &target;
  VectorUnit unit;
  const PlannerOptions &options;
  double scalarIteration;
  /// For the rest of the kernel.
  double otherCycles;
  ShortRuns shortRuns;
  /// Past so many lanes, the streaming margin applies.
  unsigned streamingLanes = 0;
  std::optional<Candidate> best;
  bool isBestScalable = false;
  Refusal obstacle;
};

} // namespace

Attempt vectorizeLoop(const Candidate &from, Candidate::Name name,
                      const Target &target, const PlannerOptions &options) {
  if (auto width = from.find(name)->getAttrOfType<IntegerAttr>(attr::width);
      width && width.getInt() == 1)
    return Obstacle{"Disabled", "a pragma turns vectorization off"};
  Candidate prepared = from.copy();
  prepareScalars(prepared, name);
  double scalarCycles = priceKernel(*prepared.kernel, target);
  Loop loop = prepared.find(name);
  if (!loop)
    return Obstacle{"NoLoop", "it does nothing that needs a loop"};
  double scalarIteration = priceOnce(loop, target);
  double ownCycles = scalarIteration * expectedRuns(loop),
         otherCycles = scalarCycles - ownCycles;
  // Lanes that gather do no less work than the scalar loop. They only hide the
  // latency of its inner loops, as a core does by itself if those are short.
  constexpr double gatherMargin = 0.7;
  double ceiling = !loop.isInnermost() && gathers(loop)
                       ? otherCycles + gatherMargin *
                                           priceOverlapped(loop, target) *
                                           expectedRuns(loop)
                       : HUGE_VAL;
  bool isLight = scalarIteration < lightCycles && loop.isInnermost() &&
                 !Loop::around(loop.operation());
  ShortRuns shortRuns(loop, target, /*isChief=*/3 * ownCycles > otherCycles);
  if (Refusal refusal = prepareLanes(prepared, name))
    return *refusal;
  Search search(std::move(prepared), name, target, options, scalarIteration,
                otherCycles, shortRuns);
  Attempt attempt = search.run();
  auto *best = std::get_if<Candidate>(&attempt);
  double gain = isLight                       ? leastLightGain
                : search.serialReason.empty() ? leastGain
                                              : leastSerialGain;
  if (!best || options.force ||
      (scalarCycles - best->cycles > gain * ownCycles + callCycles &&
       best->cycles < ceiling))
    return attempt;
  if (!search.serialReason.empty())
    return Obstacle{"Recurrence", search.serialReason};
  return Obstacle{"Cost", "vector code would not be faster on this target"};
}

} // namespace weft
