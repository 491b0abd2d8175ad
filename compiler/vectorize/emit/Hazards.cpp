// Builds the tests that accesses which may alias are safe in lanes.
//
// Of two accesses, the `early` one runs first for all lanes. That is wrong only
// if the `late` one, in a lane that the source runs before, touches its bytes.
#include "compiler/vectorize/emit/Hazards.h"

#include "compiler/analysis/Induction.h"

using namespace mlir;

namespace weft {
namespace {

struct Pair {
  const LaneAccess *early, *late;
  /// The source runs `late` first even within an iteration.
  bool isSwapped;
  Hazard hazard;

  /// The fewest lanes that `late` can be behind.
  int64_t nearest() const { return isSwapped ? 0 : 1; }
};

/// Accesses that move in step must not be a distance in `[begin, end)` apart,
/// where `end` grows by `stride` for each lane.
struct Window {
  Polynomial distance;
  int64_t stride, begin, end;
  Hazard example;
};

std::optional<Window> windowOf(const Pair &pair) {
  const LaneAccess &early = *pair.early, &late = *pair.late;
  std::optional<int64_t> stride = early.stride.asConstant();
  if (early.kind != LaneAccess::Kind::Linear || late.kind != early.kind ||
      !stride || late.stride != early.stride)
    return std::nullopt;
  // Downward, the roles of the two are mirrored.
  const LaneAccess &low = *stride > 0 ? early : late,
                   &high = *stride > 0 ? late : early;
  Polynomial distance = high.address - low.address;
  int64_t offset = distance.constantTerm(), step = std::abs(*stride);
  return Window{distance - offset, step,
                step * pair.nearest() - high.bytes + 1 - offset,
                low.bytes - step - offset, pair.hazard};
}

/// `late` never catches up with `early`, as when filtering or halving in place.
Value staysBehind(const Pair &pair, Guards &guards) {
  int64_t stride = pair.early->stride.asConstant().value_or(0);
  if (pair.early->kind != LaneAccess::Kind::Linear || stride <= 0 ||
      pair.late->kind == LaneAccess::Kind::Uniform)
    return {};
  return guards.nonNegative(pair.early->address + stride * pair.nearest() -
                            pair.late->address - pair.late->bytes);
}

/// The same element in the same iteration, which is never another's.
Value coincide(const Pair &pair, Guards &guards) {
  if (pair.isSwapped || pair.early->kind != LaneAccess::Kind::Linear ||
      !isSamePlace(*pair.early, pair.late->rebased(*pair.early)))
    return {};
  return guards.within(pair.early->address - pair.late->address, 0, 0);
}

/// Pairs whose addresses differ from each other's only by constants.
struct Family {
  SmallVector<const Reference *> early, late;
  SmallVector<Pair> pairs;
};

Value testFamily(const Family &family, Guards &guards) {
  Value apart = guards.builder().boolean(true), inPlace = apart;
  for (const Span &early : Span::merge(family.early))
    for (const Span &late : Span::merge(family.late))
      apart = guards.all(apart, guards.disjoint(early, late));
  for (const Pair &pair : family.pairs)
    inPlace = guards.all(
        inPlace, guards.any(staysBehind(pair, guards), coincide(pair, guards)));
  // Alone, the second would hold or fail by the luck of the allocator.
  bool isOneArray = family.early[0]->root == family.late[0]->root;
  return apart || isOneArray ? guards.any(apart, inPlace) : Value();
}

struct HazardTest {
  /// Null if it cannot be computed.
  Value isSafe;
  Hazard example;
};

/// Tests that cover all of `hazards`, for vectors of `lanes`.
SmallVector<HazardTest> testHazards(const Legality &legality,
                                    ArrayRef<Hazard> hazards, Guards &guards,
                                    llvm::ElementCount lanes) {
  SmallVector<Window, 0> windows;
  SmallVector<Family, 0> families;
  for (Hazard hazard : hazards) {
    size_t first = legality.positionOf(*hazard.first),
           second = legality.positionOf(*hazard.second);
    Pair pair = first <= second
                    ? Pair{hazard.first, hazard.second, false, hazard}
                    : Pair{hazard.second, hazard.first, true, hazard};
    if (std::optional<Window> window = windowOf(pair)) {
      auto *like = llvm::find_if(windows, [&](const Window &other) {
        return other.stride == window->stride &&
               other.distance == window->distance;
      });
      if (like == windows.end()) {
        windows.push_back(*window);
        continue;
      }
      like->begin = std::min(like->begin, window->begin);
      like->end = std::max(like->end, window->end);
      continue;
    }
    auto *family = llvm::find_if(families, [&](const Family &other) {
      return (other.early[0]->address - pair.early->address).asConstant() &&
             (other.late[0]->address - pair.late->address).asConstant();
    });
    Family &home = family == families.end() ? families.emplace_back() : *family;
    home.early.push_back(pair.early);
    home.late.push_back(pair.late);
    home.pairs.push_back(pair);
  }

  // Short arrays may lie closer than a whole vector.
  Builder &builder = guards.builder();
  Value reach = builder.laneCount(lanes);
  if (Value trips = legality.loop().trips())
    if (std::optional<Polynomial> most = guards.most(Polynomial::of(trips)))
      reach =
          builder.min(reach, builder.max(most->build(builder), builder.i64(2)));
  SmallVector<HazardTest> tests;
  for (const Window &window : windows)
    tests.push_back(
        {guards.outside(window.distance, window.begin,
                        Polynomial::of(reach) * window.stride + window.end),
         window.example});
  for (const Family &family : families)
    tests.push_back({testFamily(family, guards), family.pairs[0].hazard});
  return tests;
}

/// Puts each test before the nest, or if that is too early, before the loop.
class Tester {
public:
  Tester(const Legality &legality, const Plan &plan)
      : legality(legality), plan(plan), loop(legality.loop()),
        guards(loop.operation()), local(Guards::atStartOf(loop)) {}

  Refusal run(ArrayRef<Hazard> hazards) {
    for (const auto &[dependence, access] : legality.order().reliedOn)
      if (!guards.require(dependence, *access))
        return Obstacle{
            "Overlap",
            "rows of " + nameOf(access->root) +
                " may overlap, and no test before the loop can rule that out"};
    for (const LaneAccess &access : legality.lanes().accesses())
      if (legality.cursorOf(access) && !staysInRange(access.index))
        return Obstacle{"Wrap", nameOf(carriedBehind(access.index)) +
                                    " may wrap around; make it a size_t"};
    if (storesBeforeGuard())
      return Obstacle{"Overlap",
                      "it stores before its indirect reads can be tested"};
    SmallVector<Hazard> early, late;
    for (const Hazard &hazard : hazards)
      (hazard.isLocal ? late : early).push_back(hazard);
    if (mayDefer() &&
        llvm::any_of(testHazards(legality, early, guards, plan.tailLanes),
                     [](const HazardTest &test) { return !test.isSafe; }))
      late.append(std::exchange(early, {}));
    if (Refusal refusal = cover(early, guards))
      return refusal;
    return late.empty() ? std::nullopt : cover(late, local);
  }

  Safety safety;

private:
  /// A recurrence may draw a store to before the test that `watchReads` made.
  bool storesBeforeGuard() const {
    bool hasStored = false;
    for (const Step &step : legality.stepsOf(loop.body())) {
      if (isa_and_present<GuardOp>(step.op))
        return hasStored;
      for (Operation *op : step.recurrence
                               ? ArrayRef(step.recurrence->cycle.ops)
                               : ArrayRef(step.op))
        hasStored |= llvm::any_of(
            referencesIn(op), [](const Reference &r) { return r.isWrite(); });
    }
    return false;
  }

  /// Deeper in a nest, it is better to split the region, so that the loops in
  /// between can be planned. A region of its own also declines short runs.
  bool mayDefer() {
    return !loop.more() && Loop::around(loop.operation()) == guards.nest() &&
           Guards(loop.operation()).most(Polynomial::of(loop.trips()));
  }

  bool defer(Value test) {
    if (!test || constantOf(test) == 0)
      return false;
    safety.isSafe = local.builder().both(safety.isSafe, test);
    return true;
  }

  /// Bounding a narrow cursor brings the proviso that it does not wrap.
  bool staysInRange(Value cursor) {
    Polynomial room = Polynomial::symbol(cursor) - INT32_MIN;
    return Loop::carrying(cursor) ||
           guards.require(guards.nonNegative(room),
                          "indices do not wrap around") ||
           (mayDefer() && defer(local.nonNegative(room)));
  }

  Refusal cover(ArrayRef<Hazard> hazards, Guards &at) {
    for (auto [isSafe, hazard] :
         testHazards(legality, hazards, at, plan.tailLanes))
      if (&at == &local
              ? !defer(isSafe)
              : !at.require(isSafe, nameOf(hazard.first->root) + " and " +
                                        nameOf(hazard.second->root) +
                                        " are a safe distance apart"))
        return Obstacle{"Overlap",
                        describeOverlap(*hazard.first, *hazard.second)};
    // At a lag of less than the main loop's width, the tail loop does it all.
    if (plan.lanes != plan.tailLanes)
      for (const HazardTest &test :
           testHazards(legality, hazards, at, plan.lanes))
        safety.isWideSafe = at.builder().both(safety.isWideSafe, test.isSafe);
    return std::nullopt;
  }

  const Legality &legality;
  const Plan &plan;
  Loop loop;
  Guards guards, local;
};

} // namespace

std::variant<Safety, Obstacle> guardLanes(const Legality &legality,
                                          ArrayRef<Hazard> hazards,
                                          const Plan &plan) {
  Tester tester(legality, plan);
  if (Refusal refusal = tester.run(hazards))
    return *refusal;
  return tester.safety;
}

} // namespace weft
