// Brings a loop into the form that legality reads.
#include "compiler/vectorize/Prepare.h"

#include "compiler/analysis/Ranges.h"
#include "compiler/analysis/Reference.h"
#include "compiler/ir/Limits.h"
#include "compiler/transforms/append/Append.h"
#include "compiler/transforms/flatten/Flatten.h"
#include "compiler/transforms/forward/Forward.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/guards/Parallel.h"
#include "compiler/transforms/guards/WatchReads.h"
#include "compiler/transforms/narrow/Narrow.h"
#include "compiler/transforms/promote/Locals.h"
#include "compiler/transforms/promote/Memory.h"
#include "compiler/transforms/raise/Steps.h"
#include "compiler/transforms/records/Records.h"
#include "compiler/transforms/reduce/Reduce.h"
#include "compiler/transforms/simplify/Simplify.h"
#include "compiler/transforms/unroll/Unroll.h"
#include "compiler/vectorize/Plan.h"

using namespace mlir;

namespace weft {

int64_t sizeOf(Operation *root) {
  int64_t size = 0;
  root->walk([&](Operation *) { ++size; });
  return size;
}

static void tidy(Operation *kernel) {
  do
    simplify(kernel);
  while (promoteLocals(kernel) || forwardAccesses(kernel));
}

/// Returns whether there were any.
static bool unrollShortLoops(Candidate &candidate, Candidate::Name name) {
  bool isAnyUnrolled = false;
  // Unrolling one loop may make the trip count of another constant.
  for (bool changed = true; changed && candidate.find(name);) {
    Operation *root = candidate.find(name).operation();
    changed = false;
    int64_t size = sizeOf(root);
    for (Loop outermost : Loop::inside(root))
      outermost->walk([&](LoopLikeOpInterface op) {
        Loop loop(op);
        int64_t trips = loop.constantTrips().value_or(INT64_MAX);
        if (trips > shortTrips || loop->hasAttr(attr::finished) ||
            (!loop.isInnermost() && trips > 4) ||
            size + trips * sizeOf(op) > limits::unrolledSize)
          return;
        size += trips * sizeOf(op);
        candidate.done[sourceOf(loop)] = "unrolled into the loop around it";
        unrollFully(loop);
        changed = true;
      });
    if (changed)
      tidy(*candidate.kernel);
    isAnyUnrolled |= changed;
  }
  return isAnyUnrolled;
}

/// Unrolling makes loads such as `planes[c]` invariant.
static void hoistLoads(Candidate &candidate, Candidate::Name name) {
  Candidate trial = candidate.copy();
  Loop nest = Guards(trial.find(name).operation()).nest();
  if (!hoistFromNest(nest, /*readsAhead=*/true) || guardHoistedLoads(nest))
    return;
  tidy(*trial.kernel);
  candidate = std::move(trial);
}

void prepareScalars(Candidate &candidate, Candidate::Name loop) {
  if (unrollShortLoops(candidate, loop) && candidate.find(loop))
    hoistLoads(candidate, loop);
  if (Loop found = candidate.find(loop))
    promoteMemory(found.operation());
  tidy(*candidate.kernel);
}

/// Where lanes walk along separate rows, a few steps at a time let each lane
/// read a run of elements, and a transpose replace gathers. The taps of a
/// filter can then share their loads.
static void unrollAlongRows(Loop outer) {
  constexpr int64_t runBytes = 32, longestRun = 16, taps = 4;
  SmallVector<std::pair<Loop, int64_t>> chosen;
  outer.body().walk([&](LoopLikeOpInterface op) {
    Loop inner(op);
    if (!inner.isInnermost() || inner.more() ||
        inner.upper()->mentions(outer.counter()))
      return;
    int64_t factor = 0;
    for (const Reference &reference : referencesIn(op)) {
      Polynomial across = reference.address.coefficientOf(outer.counter());
      if (std::abs(reference.address.coefficientOf(inner.counter())
                       .asConstant()
                       .value_or(0)) != reference.bytes)
        continue;
      int64_t apart = std::abs(across.asConstant().value_or(INT64_MAX));
      if (apart > reference.bytes)
        factor =
            std::max(factor, std::min(runBytes / reference.bytes, longestRun));
      // The rows of a window in two dimensions are too short.
      else if (apart == reference.bytes && Loop::around(op) == outer)
        factor = std::max(factor, taps);
    }
    if (factor != 0 && factor * sizeOf(op) <= limits::unrolledSize)
      chosen.emplace_back(inner, factor);
  });
  for (auto [inner, factor] : chosen) {
    double trips = expectedTripsOf(inner.operation()),
           size = static_cast<double>(factor);
    double rest = inner.constantTrips() ? std::fmod(trips, size)
                                        : std::min(trips, size / 2);
    expectTrips(unroll(inner, factor).operation(), (trips - rest) / size);
    expectTrips(inner.operation(), rest);
  }
}

static void runSteps(Candidate &candidate, Candidate::Name name,
                     ArrayRef<void (*)(Operation *)> steps) {
  for (void (*step)(Operation *) : steps)
    if (Loop loop = candidate.find(name)) {
      step(loop.operation());
      tidy(*candidate.kernel);
    }
}

/// Whether anything but addresses needs lanes of 32 bits or more.
static bool hasWideLanes(Loop loop) {
  return loop && llvm::any_of(loop.body(), [](Operation &op) {
           return llvm::any_of(op.getResultTypes(), [](Type type) {
             return type.isInteger(32) || type.isFloat();
           });
         });
}

/// Products of 16-bit numbers, of which one instruction makes and adds two.
static int64_t countWordProducts(Loop loop) {
  Ranges ranges;
  return llvm::count_if(loop.body().getOps<arith::MulIOp>(),
                        [&](arith::MulIOp op) {
                          return op.getType().isInteger(32) &&
                                 ranges.fits(op.getLhs(), 16, true) &&
                                 ranges.fits(op.getRhs(), 16, true);
                        });
}

/// Assumes as little about parameters as it takes to halve the lanes' width, or
/// else to pair products.
static void narrowWithGuards(Candidate &candidate, Candidate::Name name) {
  static constexpr std::pair<int64_t, int64_t> word{-INT16_MAX, INT16_MAX},
      offset{-8191, 8191};
  static constexpr Smallness assumptions[] = {
      {word, word}, {offset, word}, {offset, {0, 256}}, {offset, {0, 255}}};
  Candidate original = candidate.copy();
  runSteps(candidate, name, {recognizeIdioms, narrow});
  Loop loop = candidate.find(name);
  if (!hasWideLanes(loop) || !loop.isInnermost() ||
      llvm::any_of(referencesIn(loop.operation()),
                   [](const Reference &r) { return r.bytes > 2; }))
    return;
  for (const Smallness &limits : assumptions) {
    Candidate trial = original.copy();
    if (!assumeSmallParameters(trial.find(name), limits))
      continue;
    runSteps(trial, name, {recognizeIdioms, narrow});
    if (!hasWideLanes(trial.find(name))) {
      candidate = std::move(trial);
      return;
    }
  }
  if (!assumeSmallParameters(original.find(name),
                             {{INT32_MIN, INT32_MAX}, word}))
    return;
  runSteps(original, name, {recognizeIdioms, narrow});
  if (original.find(name) &&
      countWordProducts(original.find(name)) > countWordProducts(loop) + 1)
    candidate = std::move(original);
}

/// Each pair of arrays may need a guard, and each pair of subscripts into one
/// array that differ by more than a constant needs the solver.
static Refusal checkPairs(Loop loop) {
  SmallVector<Reference, 0> all = referencesIn(loop.operation());
  DenseSet<std::pair<Value, Value>> arrays;
  size_t solved = 0;
  for (auto [i, first] : enumerate(all))
    for (const Reference &second : drop_begin(all, i + 1)) {
      if ((!first.isWrite() && !second.isWrite()) || !mayAlias(first, second))
        continue;
      if (first.root == second.root)
        solved += (first.address - second.address).asConstant() ? 0 : 1;
      else if (!arrays.contains({second.root, first.root}))
        arrays.insert({first.root, second.root});
    }
  if (solved <= limits::solvedPairs && arrays.size() <= limits::guards)
    return std::nullopt;
  return Obstacle{"Limit", "too many of its accesses may overlap; split it"};
}

Refusal prepareLanes(Candidate &candidate, Candidate::Name name) {
  if (Loop loop = candidate.find(name)) {
    if (Refusal refusal = checkPairs(loop))
      return refusal;
    if (!loop.isInnermost()) {
      if (Refusal refusal = proveIndependent(loop)) {
        if (refusal->tag != "Overlap" || !watchReads(loop))
          return refusal;
        promoteLocals(*candidate.kernel);
      }
      unrollAlongRows(candidate.find(name));
    }
  }
  runSteps(candidate, name,
           {flatten,
            [](Operation *op) {
              Block &body = Loop(op).body();
              for (void (*step)(Loop) : {carryStores, dropReloads, formAppends,
                                         carryFlagsAsBits, simplifyReductions})
                step(Loop(body.getParentOp()));
            },
            [](Operation *op) { joinFields(Loop(op)); }});

  narrowWithGuards(candidate, name);
  if (!candidate.find(name))
    return Obstacle{"NoLoop", "it does nothing that needs a loop"};
  return std::nullopt;
}

} // namespace weft
