// Applies each reshaping, and tells the cost model what to expect of it.
#include "compiler/vectorize/Reshape.h"

#include "compiler/analysis/Ranges.h"
#include "compiler/ir/Limits.h"
#include "compiler/transforms/flatten/Flatten.h"
#include "compiler/transforms/raise/Steps.h"
#include "compiler/transforms/reroll/Reroll.h"
#include "compiler/transforms/simplify/Simplify.h"
#include "compiler/transforms/split/Split.h"
#include "compiler/transforms/unroll/Unroll.h"
#include "compiler/transforms/version/Version.h"
#include "compiler/vectorize/Cost.h"
#include "compiler/vectorize/Plan.h"
#include "compiler/vectorize/Prepare.h"

using namespace mlir;

namespace weft {

/// Folds what has become constant, and reads the addresses that this lays bare.
static SmallVector<Loop> refold(Candidate &candidate, ArrayRef<Loop> loops) {
  auto names = llvm::map_to_vector(
      loops, [&](Loop loop) { return candidate.name(loop); });
  simplify(*candidate.kernel);
  SmallVector<Loop> left;
  for (Candidate::Name name : names)
    if (Loop loop = candidate.find(name)) {
      widenAddresses(loop);
      left.push_back(loop);
    }
  return left;
}

static SmallVector<Loop> asVersions(SmallVector<Loop> loops) {
  for (Loop loop : loops)
    loop->setAttr(versionAttr, UnitAttr::get(loop->getContext()));
  return loops;
}

static bool mayCopy(Loop loop, size_t copies) {
  return copies <= limits::versions &&
         std::cmp_less_equal(copies * sizeOf(loop.operation()),
                             limits::versionedSize) &&
         Ranges().max(loop.trips() ? loop.trips() : loop.counter()) >
             shortTrips;
}

SmallVector<Loop> collapsed(Candidate &candidate, Loop loop, const Setting &) {
  SmallVector<std::pair<int64_t, double>> rows;
  loop->walk<WalkOrder::PreOrder>([&](LoopLikeOpInterface row) {
    rows.emplace_back(sourceOf(Loop(row)), expectedTripsOf(row));
  });
  SmallVector<Loop> loops = collapse(loop);
  if (loops.empty())
    return {};
  Operation *joined = loops[0].operation();
  for (auto [source, trips] : rows) {
    if (source == sourceOf(loops[0]))
      break;
    candidate.done[source] = "joined with the loop inside it";
    expectTrips(joined, expectedTripsOf(joined) * trips);
  }
  return loops.size() == 1 ? loops : asVersions(loops);
}

SmallVector<Loop> byStride(Candidate &candidate, Loop loop, const Setting &) {
  Strides strides = Strides::of(loop);
  if (strides.likely.empty() || !mayCopy(loop, strides.likely.size() + 1))
    return {};
  std::string note = "versions for stride " + std::to_string(strides.likely[0]);
  if (strides.likely.size() > 1)
    note += " to " + std::to_string(strides.likely.back());
  loop->walk([&](LoopLikeOpInterface inner) {
    candidate.notes[sourceOf(Loop(inner))].insert(note);
  });
  // The likeliest version is tested first and planned last, so that remarks
  // describe it.
  SmallVector<Loop> loops{loop};
  for (int64_t stride : strides.likely)
    loops.insert(loops.begin() + 1, versionFor(loop, strides.subjects, stride));
  loops = refold(candidate, loops);
  for (Loop version : loops)
    estimateTrips(version.operation());
  return asVersions(loops);
}

SmallVector<Loop> unswitched(Candidate &candidate, Loop loop, const Setting &) {
  if (!loop.isInnermost())
    return {};
  int64_t source = sourceOf(loop);
  SmallVector<Loop> loops{loop};
  bool changed = false;
  for (size_t i = 0; i < loops.size() && mayCopy(loops[i], loops.size() + 1);) {
    Loop copy = unswitch(loops[i]);
    if (!copy) {
      ++i;
      continue;
    }
    changed = true;
    loops.push_back(copy);
    loops = refold(candidate, loops);
  }
  if (!changed)
    return {};
  candidate.notes[source].insert("unswitched");
  return asVersions(loops);
}

SmallVector<Loop> rerolled(Candidate &candidate, Loop loop, const Setting &) {
  if (!mayReroll(loop))
    return {};
  flatten(loop.operation());
  SmallVector<Loop> flat = refold(candidate, loop);
  auto [rolled, factor] = flat.empty() ? Rerolled() : reroll(flat[0]);
  if (!rolled)
    return {};
  expectTrips(rolled.operation(), expectedTripsOf(rolled.operation()) *
                                      static_cast<double>(factor));
  candidate.notes[sourceOf(rolled)].insert("rolled up");
  return {rolled};
}

SmallVector<Loop> unrolledByPeriod(Candidate &candidate, Loop loop,
                                   const Setting &) {
  int64_t period =
      loop.isInnermost() && !loop.more() && !loop->hasAttr("weft.rerolled")
          ? periodOf(loop)
          : 1;
  if (period == 1)
    return {};
  auto size = static_cast<double>(period);
  double trips = expectedTripsOf(loop.operation());
  Loop groups = unrollPeriod(loop, period);
  expectTrips(groups.operation(), trips / size);
  expectTrips(loop.operation(), std::min(trips, size / 2));
  loop->setAttr(attr::finished, UnitAttr::get(loop->getContext()));
  groups->setAttr("weft.rerolled", UnitAttr::get(loop->getContext()));
  candidate.notes[sourceOf(loop)].insert("unrolled by its period");
  return refold(candidate, groups);
}

SmallVector<Loop> withoutBorders(Candidate &candidate, Loop loop,
                                 const Setting &) {
  std::optional<Pieces> pieces = splitBorders(loop);
  if (!pieces)
    return {};
  for (Loop piece : {pieces->left, pieces->interior, pieces->right}) {
    bool isBorder = piece != pieces->interior;
    piece->walk([&](LoopLikeOpInterface op) {
      bool isInner = Loop(op) != piece;
      if (isInner && Loop(op).constantTrips())
        return;
      if (isInner || isBorder)
        expectTrips(op,
                    std::min(expectedTripsOf(op), isInner ? windowTrips : 1));
      if (isBorder)
        op->setAttr(attr::finished, UnitAttr::get(op.getContext()));
    });
  }
  candidate.notes[sourceOf(loop)].insert("borders split off");
  return refold(candidate, pieces->interior);
}

SmallVector<Loop> byPeriod(Candidate &candidate, Loop loop, const Setting &) {
  Loop outer = splitPeriods(loop);
  if (!outer)
    return {};
  constexpr double periods = 2;
  outer->setAttr(sourceAttr, loop->getAttr(sourceAttr));
  expectTrips(outer.operation(), periods);
  expectTrips(loop.operation(), expectedTripsOf(loop.operation()) / periods);
  candidate.notes[sourceOf(loop)].insert("cut where an index wraps");
  return refold(candidate, loop);
}

} // namespace weft
