// For each loop, compares running its iterations in lanes with the best that
// can be done for the loops inside it.
#include "compiler/vectorize/Planner.h"

#include "compiler/analysis/Ranges.h"
#include "compiler/transforms/affine/Affine.h"
#include "compiler/transforms/simplify/Simplify.h"
#include "compiler/vectorize/Cost.h"
#include "compiler/vectorize/Prepare.h"
#include "compiler/vectorize/Rewrites.h"
#include "compiler/vectorize/Shelf.h"
#include "compiler/vectorize/Vectorize.h"

using namespace mlir;

namespace weft {
namespace {

using Name = Candidate::Name;

class Planner {
public:
  Planner(const Target &target, const PlannerOptions &options)
      : target(target), options(options) {}

  /// The best copy of `from` in which all of `loops` are dealt with.
  std::optional<Candidate> planEach(Candidate from, ArrayRef<Loop> loops) {
    SmallVector<Name> names =
        llvm::map_to_vector(loops, [&](Loop loop) { return from.name(loop); });
    if (names.empty())
      return std::nullopt;
    simplify(*from.kernel);
    bool gains = false;
    for (Name name : names) {
      if (!from.find(name) || isRemainder(from.find(name)) ||
          from.find(name)->hasAttr(attr::finished))
        continue;
      Shelf shelf(from.find(name), target);
      std::optional<Candidate> planned = plan(from, name);
      shelf.restore(planned ? *planned->kernel : *from.kernel);
      if (planned) {
        from = std::move(*planned);
        gains = true;
      } else if (!isNegligible(from.find(name)) &&
                 !from.find(name)->hasAttr(versionAttr)) {
        return std::nullopt;
      }
    }
    return gains ? std::optional(std::move(from)) : std::nullopt;
  }

  std::map<int64_t, Obstacle> obstacles;

private:
  /// Such a loop loses nothing by staying scalar in a kernel.
  static bool isNegligible(Loop loop) {
    return loop.isInnermost() && loop.trips() &&
           Ranges().max(loop.trips()) <= shortTrips;
  }

  std::optional<Candidate> plan(const Candidate &from, Name name) {
    std::optional<Candidate> best;
    auto consider = [&](std::optional<Candidate> other) {
      if (other && (!best || other->cycles < best->cycles))
        best = std::move(other);
    };
    for (const Rewrite &rewrite : rewrites()) {
      std::optional<Candidate> other = rewritten(from, name, rewrite);
      bool isFinal = other && rewrite.alwaysGains;
      consider(std::move(other));
      if (isFinal)
        return best;
    }
    std::optional<Candidate> own = inLanes(from, name);
    Candidate copy = from.copy();
    SmallVector<Loop> loops = Loop::inside(copy.find(name).operation());
    std::optional<Candidate> inner = planEach(std::move(copy), loops);
    if (own &&
        (!inner || options.force || isClearlyBetter(*own, *inner, from, name)))
      consider(std::move(own));
    consider(std::move(inner));
    return best;
  }

  /// An outer loop may have too few iterations for lanes, as over channels.
  bool isClearlyBetter(const Candidate &outer, const Candidate &inner,
                       const Candidate &from, Name name) const {
    constexpr double margin = 0.2;
    Loop loop = from.find(name);
    // Blocks of a fixed size come in numbers.
    if (llvm::all_of(Loop::inside(loop.operation()),
                     [](Loop row) { return row.constantTrips(); }))
      return true;
    double others = priceKernel(*from.kernel, target) -
                    priceOnce(loop, target) * expectedRuns(loop);
    return inner.cycles - outer.cycles >
           margin * std::max(inner.cycles - others, 0.0);
  }

  std::optional<Candidate> rewritten(const Candidate &from, Name name,
                                     const Rewrite &rewrite) {
    if (from.find(name)->hasAttr(rewrite.mark))
      return std::nullopt;
    Candidate copy = from.copy();
    SmallVector<Loop> loops =
        rewrite.apply(copy, copy.find(name), {target, options.force});
    for (Loop loop : loops)
      if (!rewrite.marksItself)
        loop->setAttr(rewrite.mark, UnitAttr::get(loop->getContext()));
    return planEach(std::move(copy), loops);
  }

  std::optional<Candidate> inLanes(const Candidate &from, Name name) {
    Loop loop = from.find(name);
    Attempt attempt =
        Obstacle{"Short", "it is short enough for Clang to unroll"};
    if (options.force || Loop::around(loop.operation()) || !isNegligible(loop))
      attempt = vectorizeLoop(from, name, target, options);
    if (auto *candidate = std::get_if<Candidate>(&attempt))
      return std::move(*candidate);
    obstacles.emplace(sourceOf(loop), std::get<Obstacle>(attempt));
    return std::nullopt;
  }

  const Target &target;
  const PlannerOptions &options;
};

} // namespace

Outcome planKernel(Operation *kernel, const Target &target,
                   const PlannerOptions &options) {
  Candidate start(kernel);
  numberLoops(*start.kernel);
  normalize(*start.kernel);
  simplify(*start.kernel);
  estimateTrips(*start.kernel);
  Planner planner(target, options);
  SmallVector<Loop> nests = Loop::inside(*start.kernel);
  std::optional<Candidate> best = planner.planEach(std::move(start), nests);
  return {std::move(best), std::move(planner.obstacles)};
}

} // namespace weft
