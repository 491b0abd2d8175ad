// Leaves runs that are too short to gain to the original loop.
#include "compiler/vectorize/ShortRuns.h"

#include "compiler/transforms/guards/Guards.h"
#include "compiler/vectorize/Cost.h"

using namespace mlir;

namespace weft {

/// Stands for the longest run that is too short.
constexpr int64_t placeholder = 3;

ShortRuns::ShortRuns(Loop loop, const Target &target, bool isChief)
    : target(target), isChief(isChief),
      iteration(priceShortRun(loop.operation(), target)) {}

void ShortRuns::addGuard(Loop loop) const {
  Guards guards(loop.operation());
  std::optional<Polynomial> most =
      loop.trips() ? guards.most(Polynomial::of(loop.trips())) : std::nullopt;
  if (!most || most->asConstant())
    return;
  Builder &builder = guards.builder();
  Value isLong = builder.create<arith::CmpIOp>(arith::CmpIPredicate::sgt,
                                               most->build(builder),
                                               builder.i64(placeholder));
  if (guards.require(isLong, "the loop is long enough"))
    (*isLong.user_begin())->setAttr(worthAttr, builder.getUnitAttr());
}

void ShortRuns::inspect(const Legality &legality) {
  // Steps across lanes wait for each other.
  constexpr double acrossLanes = 12;
  // A load cannot take its data from a masked store that is still under way,
  // and a short array that is updated once is mostly updated again.
  constexpr double stall = 70;
  startup = callCycles;
  for (const Recurrence &recurrence : legality.recurrences())
    if (recurrence.kind >= Recurrence::Kind::Reduction &&
        recurrence.kind != Recurrence::Kind::Follower)
      startup += acrossLanes * (1 + !recurrence.followers.empty());
  if (!legality.loop().isInnermost())
    return;
  llvm::SmallDenseSet<Value> updated;
  for (const Edge &edge : legality.order().edges)
    if (edge.distance == 0 && edge.to->isWrite() && !edge.from->isWrite())
      updated.insert(edge.to->root);
  // In a nest, a row may read the one before.
  if (Loop::around(legality.loop().operation()))
    for (const LaneAccess &store : legality.lanes().accesses())
      for (const LaneAccess &load : legality.lanes().accesses())
        if (store.isWrite() && !load.isWrite() && store.root == load.root)
          updated.insert(store.root);
  startup += stall * updated.size();
  // Clang puts the wide fields of one struct in a short vector.
  constexpr double byFields = 2.5;
  if (llvm::any_of(legality.stepsOf(legality.loop().body()),
                   [](const Step &step) {
                     return step.group && step.group->members.size() > 1 &&
                            step.group->leader().bytes >= 4;
                   }))
    iteration /= byFields;
}

static arith::CmpIOp testOf(GuardOp guard) {
  return guard->hasAttr(worthAttr)
             ? guard.getCondition().getDefiningOp<arith::CmpIOp>()
             : nullptr;
}

// A guard that has its length keeps the two numbers whose quotient that is.
// Loops of one length add theirs up, since one may gain what another loses.
void ShortRuns::setLength(Operation *kernel, const Plan &plan) const {
  // A lone step has no other to overlap its latency with.
  constexpr double unoverlapped = 2;
  double fixed = startup, saved = iteration;
  GuardOp guard;
  kernel->walk([&](Operation *op) {
    if (op->removeAttr(shortRunAttr))
      fixed += plan.masksTail
                   ? unoverlapped * priceShortRun(op, target)
                   : iteration * plan.tailLanes.getKnownMinValue() - callCycles;
    if (op->hasAttrOfType<UnitAttr>(worthAttr))
      guard = cast<GuardOp>(op);
  });
  if (!guard)
    return;
  arith::CmpIOp test = testOf(guard);
  bool isWanted = isChief;
  for (GuardOp other :
       make_early_inc_range(guard->getBlock()->getOps<GuardOp>()))
    if (test && other != guard && testOf(other) &&
        testOf(other).getLhs() == test.getLhs()) {
      auto parts = other->getAttrOfType<DenseF64ArrayAttr>(worthAttr);
      fixed += parts[0] - callCycles;
      saved += parts[1];
      other.erase();
      isWanted = true;
    }
  if (!isWanted || !test || constantOf(test.getRhs()) != placeholder)
    return guard.erase();
  constexpr double mostSteps = 8;
  double trips =
      std::clamp(fixed / saved, 1.0, mostSteps * plan.lanes.getKnownMinValue());

  Builder builder(guard);
  guard->setAttr(worthAttr, builder.getDenseF64ArrayAttr({fixed, saved}));
  guard.getConditionMutable().set(
      builder.compare(test.getPredicate(), test.getLhs(),
                      builder.integer(test.getRhs().getType(),
                                      std::lround(std::ceil(trips)) - 1)));
}

} // namespace weft
