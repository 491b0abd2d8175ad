// Sorts each pair of accesses into no conflict, a known order, or a hazard.
#include "compiler/vectorize/legality/Order.h"

#include "compiler/analysis/Induction.h"
#include "compiler/transforms/guards/Guards.h"

using namespace mlir;

namespace weft {
namespace {

using Kind = LaneAccess::Kind;

class Sorter {
public:
  Sorter(MemoryOrder &order, Loop loop) : order(order), loop(loop) {}

  void sort(const LaneAccess &first, const LaneAccess &second) {
    if (first.isPrivate || second.isPrivate) {
      if (&first != &second && first.root == second.root)
        order.edges.push_back({&first, &second, 0});
      return;
    }
    bool isDirect = first.op->getBlock() == &loop.body() &&
                    second.op->getBlock() == &loop.body();
    if (isDirect && byConstantDistance(first, second))
      return;
    if (loop->hasAttr(attr::independent)) {
      if (&first != &second && (first.op->getBlock() != second.op->getBlock() ||
                                mayOverlap(first, second)))
        order.edges.push_back({&first, &second, 0});
      return;
    }
    if (&first == &second && first.kind == Kind::Indexed)
      return; // A scatter writes its lanes in order.
    if (first.root != second.root || isCursor(first) != isCursor(second)) {
      order.hazards.push_back({&first, &second, toWatch(first, second)});
      return;
    }
    if (const LaneAccess *watched =
            areFields(first, second) ? toWatch(first, second) : nullptr) {
      order.hazards.push_back({&first, &second, watched});
      return;
    }
    Dependence dependence(first, second);
    Distances distances = dependence.along(loop);
    bool isInStep = isDirect && !dependence.assumptions().empty() &&
                    moveInStep(first, second);
    bool isGapFixed = !Loop::nestAround(first.op).front().defines(
        first.address - second.address);
    if (isInStep && !isGapFixed && !loop.more() &&
        llvm::any_of(dependence.assumptions(), isDoubtful)) {
      order.hazards.push_back({&first, &second, nullptr, /*isLocal=*/true});
      return;
    }
    if ((distances.isCarried() && dependence.isParametric() &&
         first.kind != Kind::Indexed && second.kind != Kind::Indexed) ||
        (isInStep && isGapFixed)) {
      order.hazards.push_back({&first, &second});
      return;
    }
    if (distances.zero && &first != &second)
      order.edges.push_back({&first, &second, 0});
    if (distances.forward)
      order.edges.push_back({&first, &second, *distances.forward});
    if (distances.backward)
      order.edges.push_back({&second, &first, *distances.backward});
    if (distances.forward != 1 || distances.backward != 1)
      order.reliedOn.emplace_back(dependence, &first);
  }

  /// A watched access is tested before anything is stored.
  void putWatchedFirst(ArrayRef<LaneAccess> accesses) {
    DenseSet<const LaneAccess *> watched;
    for (const Hazard &hazard : order.hazards)
      watched.insert(hazard.watched);
    for (auto [i, access] : enumerate(accesses))
      if (watched.contains(&access))
        for (const LaneAccess &store : accesses.take_front(i))
          if (store.isWrite() && !watched.contains(&store))
            order.edges.push_back({&access, &store, 0});
  }

private:
  /// Whether the two seem to lie in different arrays of one struct.
  bool areFields(const LaneAccess &first, const LaneAccess &second) const {
    constexpr int64_t shortestArray = 64;
    Polynomial gap = first.address - second.address;
    gap = gap - gap.termsWith([&](Value v) { return loop.defines(v); });
    return std::abs(gap.asConstant().value_or(0)) >= shortestArray;
  }

  const LaneAccess *toWatch(const LaneAccess &first, const LaneAccess &second) {
    if (!loop.isInnermost() || loop.more())
      return nullptr;
    for (auto [one, other] : {std::pair(&first, &second), {&second, &first}})
      if (one->kind == Kind::Indexed && !isCursor(*one) &&
          knowledgeOf(*one, /*isLocal=*/false) >
              knowledgeOf(*other, /*isLocal=*/true))
        return one;
    return nullptr;
  }

  Knowledge knowledgeOf(const LaneAccess &access, bool isLocal) {
    auto [known, isNew] = knowledge.try_emplace({&access, isLocal});
    if (isNew)
      known->second =
          (isLocal ? Guards::atStartOf(loop) : Guards(loop.operation()))
              .knowledgeOf(access);
    return known->second;
  }

  static bool isCursor(const LaneAccess &access) {
    return isa<AppendOp>(access.op) ||
           (access.index && carriedBehind(access.index));
  }

  /// Their distance is then a simpler guard than anything about rows, whose
  /// length may have been misread, as in `a[y * (w + 1) + x]`.
  bool moveInStep(const LaneAccess &first, const LaneAccess &second) const {
    return loop.isInnermost() && first.isContiguous() &&
           second.isContiguous() && first.stride == second.stride;
  }

  /// Columns that lie a run-time number apart may well be in different rows, as
  /// the keys and the values of one tensor are.
  static bool isDoubtful(const WithinRow &assumption) {
    Polynomial gap = assumption.columns[0] - assumption.columns[1];
    return !(gap - gap.termsWith([](Value v) {
              return static_cast<bool>(Loop::withCounter(v));
            })).asConstant();
  }

  /// The common case, which needs no solver.
  bool byConstantDistance(const LaneAccess &first, const LaneAccess &second) {
    std::optional<int64_t> gap = (second.address - first.address).asConstant();
    std::optional<int64_t> stride = first.stride.asConstant();
    if (!gap || !stride || first.kind > Kind::Linear ||
        std::abs(*gap) > INT32_MAX || std::abs(*stride) > INT32_MAX)
      return false;
    // They meet if the second runs this many iterations after the first.
    auto meetAt = [&](int64_t distance) {
      int64_t apart = *gap + *stride * distance;
      return apart < first.bytes && apart > -second.bytes;
    };
    int64_t nearest = *stride == 0 ? 0 : -*gap / *stride;
    int64_t reach = *stride == 0 ? 1 : std::max(first.bytes, second.bytes);
    int64_t trips = loop.constantTrips().value_or(INT64_MAX);
    for (int64_t distance = nearest - reach; distance <= nearest + reach;
         ++distance) {
      if (!meetAt(distance) || std::abs(distance) >= trips ||
          (distance == 0 && &first == &second))
        continue;
      order.edges.push_back(distance >= 0 ? Edge{&first, &second, distance}
                                          : Edge{&second, &first, -distance});
    }
    return true;
  }

  MemoryOrder &order;
  Loop loop;
  DenseMap<std::pair<const LaneAccess *, unsigned>, Knowledge> knowledge;
};

} // namespace

MemoryOrder::MemoryOrder(const Lanes &lanes) {
  Sorter sorter(*this, lanes.loop());
  ArrayRef<LaneAccess> accesses = lanes.accesses();
  for (auto [i, first] : enumerate(accesses))
    for (const LaneAccess &second : accesses.drop_front(i))
      if ((first.isWrite() || second.isWrite()) && mayAlias(first, second))
        sorter.sort(first, second);
  sorter.putWatchedFirst(accesses);
}

} // namespace weft
