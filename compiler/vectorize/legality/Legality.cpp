// Decides whether a loop's iterations can run in lanes, and in what order its
// operations must then run.
#include "compiler/vectorize/legality/Legality.h"

#include "compiler/analysis/Induction.h"
#include "compiler/ir/Limits.h"
#include "compiler/vectorize/legality/StepGraph.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {

Legality::Legality(Loop loop, int64_t maxLanes)
    : laneInfo(loop), memory(std::in_place, laneInfo), widest(maxLanes) {
  refusal = checkOperations();
  do
    loop->walk([&](Block *block) {
      // Accesses that cannot move together may still run one by one.
      if (!refusal && schedule(*block, true))
        refusal = schedule(*block, false);
    });
  while (!refusal && findChangingLoads());
  if (!refusal)
    refusal = checkSpeculation();
  if (!refusal)
    refusal = checkAppends();
}

bool Legality::findChangingLoads() {
  Values changing;
  for (const Recurrence &recurrence : found)
    for (Operation *op : recurrence.cycle.ops)
      if (laneInfo.accessOf(op) && op->getNumResults() != 0 &&
          !laneInfo.varies(op->getResult(0)))
        changing.push_back(op->getResult(0));
  if (changing.empty())
    return false;
  laneInfo.addVarying(changing);
  memory.emplace(laneInfo);
  schedules.clear();
  speculative = 0;
  return true;
}

/// Collects the accesses through `address`; false if it has any other use.
static bool collectAccesses(Value address, const Lanes &lanes,
                            SmallVectorImpl<const LaneAccess *> &accesses) {
  return llvm::all_of(address.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (isa<AdvanceOp>(user))
      return use.getOperandNumber() == 0 &&
             collectAccesses(user->getResult(0), lanes, accesses);
    accesses.push_back(lanes.accessOf(user));
    return isa<LoadOp, StoreOp, LoadIfOp, StoreIfOp>(user) &&
           &use == &user->getOpOperands().back();
  });
}

Refusal Legality::checkLocal(AllocaOp local) const {
  std::string text = "each iteration has its own " + nameOf(local);
  SmallVector<const LaneAccess *> accesses;
  if (loop().more())
    return Obstacle{"LocalArray", text + ", and it may end early"};
  if (!collectAccesses(local, laneInfo, accesses) ||
      llvm::any_of(accesses, [&](const LaneAccess *access) {
        return access->bytes != accesses[0]->bytes || access->isUnaligned;
      }))
    return Obstacle{"LocalArray",
                    text + ", which it does not use as a plain array"};
  if (widest * local.getBytes() > limits::privateBytes)
    return Obstacle{"LocalArray", text + ", which is too large to copy"};
  return std::nullopt;
}

Refusal Legality::checkOperations() const {
  Refusal obstacle;
  loop().body().walk([&](Operation *op) {
    if (auto local = dyn_cast<AllocaOp>(op)) {
      if (Refusal refusal = checkLocal(local))
        obstacle = refusal;
      return;
    }
    bool isScalar =
        llvm::none_of(op->getResultTypes(), llvm::IsaPred<ShapedType>);
    if (!isScalar || !(op->hasTrait<OpTrait::Elementwise>() ||
                       op->hasTrait<OpTrait::IsTerminator>() ||
                       isa<LoadOp, StoreOp, LoadIfOp, StoreIfOp, AppendOp,
                           AdvanceOp, DomainErrorOp, GuardOp, LoopOp,
                           scf::ForOp, scf::IfOp, arith::ConstantOp>(op)))
      obstacle = {"Operation", ("it holds a '" + op->getName().getStringRef() +
                                "', which has no vector form")
                                   .str()};
  });
  if (!obstacle && loop().more() && !loop().isInnermost())
    obstacle = {"OuterExit", "it holds other loops and may end early"};
  return obstacle;
}

Refusal Legality::schedule(Block &block, bool mergeGroups) {
  bool isBody = &block == &loop().body();
  groups[&block] = findGroups(laneInfo, block, mergeGroups);
  auto edges = llvm::filter_to_vector(
      memory->edges, [&](const Edge &edge) { return edge.distance < widest; });
  SmallVector<Component, 0> components =
      sortBlock(block, loop(), groups[&block], edges);
  auto isRecurrence = [](const Component &c) {
    return c.isCyclic || !c.members.carried.empty();
  };
  SmallVector<Cycle> cycles;
  for (const Component &component :
       llvm::make_filter_range(components, isRecurrence)) {
    const Cycle &cycle = component.members;
    if (!isBody || (component.group && component.group->members.size() > 1) ||
        llvm::any_of(cycle.ops, [&](Operation *op) {
          const LaneAccess *access = laneInfo.accessOf(op);
          return op->getNumRegions() != 0 || (access && access->isPrivate);
        }))
      return Obstacle{"Recurrence", explain({.cycle = cycle})};
    cycles.push_back(cycle);
  }
  if (isBody)
    found = classify(loop(), cycles);
  SmallVector<Step, 0> &steps = schedules[&block];
  const Recurrence *next = found.begin();
  for (const Component &component : components) {
    for (Operation *op : component.members.ops)
      positions[op] = steps.size();
    if (isRecurrence(component))
      steps.push_back({.recurrence = next++});
    else
      steps.push_back(
          {.op = component.members.ops.front(), .group = component.group});
    speculative += component.isSpeculative ? 1 : 0;
  }
  return std::nullopt;
}

Refusal Legality::checkSpeculation() const {
  for (const Step &step : stepsOf(loop().body()).take_front(speculative)) {
    if (step.recurrence && step.recurrence->mayBeSerial())
      return Obstacle{"ExitRecurrence", "its exit test cannot look ahead: " +
                                            explain(*step.recurrence)};
    if (!step.op)
      continue;
    const LaneAccess *access = laneInfo.accessOf(step.op);
    if (!access && !isPure(step.op) && laneInfo.varies(step.op))
      return Obstacle{"ExitTrap",
                      "its exit test divides, which could trap past the exit"};
    if (!access)
      continue;
    if (access->isWrite())
      return Obstacle{"ExitStore",
                      "its exit test needs the store to " + access->name()};
    bool isPredictable =
        access->kind == LaneAccess::Kind::Linear
            ? access->stride.asConstant() &&
                  !loop().defines(
                      access->address.substitute(loop().counter(), 0))
            : access->kind == LaneAccess::Kind::Uniform ||
                  isInsideObject(access->root, access->address, access->bytes);
    if (!isPredictable)
      return Obstacle{"ExitGather", "its exit test reads " + access->name() +
                                        ", which could trap past the exit"};
  }
  return std::nullopt;
}

Refusal Legality::checkAppends() const {
  for (const Step &step : stepsOf(loop().body())) {
    if (!isa_and_present<AppendOp>(step.op))
      continue;
    Polynomial address = laneInfo.accessOf(step.op)->address;
    for (const Recurrence &recurrence : found)
      if (recurrence.kind != Recurrence::Kind::Count &&
          address.mentions(
              [&](Value symbol) { return recurrence.cycle.contains(symbol); }))
        return Obstacle{"Recurrence", "whether it stores depends on how many "
                                      "elements it has stored"};
  }
  return std::nullopt;
}

const Recurrence *Legality::cursorOf(const LaneAccess &access) const {
  Value carried = access.index ? carriedBehind(access.index) : Value();
  const auto *count = llvm::find_if(found, [&](const Recurrence &recurrence) {
    return recurrence.kind == Recurrence::Kind::Count &&
           recurrence.carried() == carried;
  });
  if (count == found.end() || isa<AppendOp>(access.op) ||
      access.op->getBlock() != &loop().body() ||
      access.stride * count->step != access.bytes)
    return nullptr;
  // A store in every iteration is overwritten unless the count moves on.
  bool isAlwaysStored = access.isWrite() && !access.access.mask;
  return isAlwaysStored ||
                 Conditions(access.access.mask) == count->update.conditions
             ? count
             : nullptr;
}

bool Legality::isOnSerialCycle(Value value) const {
  return llvm::any_of(found, [&](const Recurrence &recurrence) {
    return recurrence.mayBeSerial() && recurrence.cycle.contains(value);
  });
}

std::string Legality::explain(const Recurrence &recurrence) const {
  const Cycle &cycle = recurrence.cycle;
  for (const Edge &edge : memory->edges)
    if (edge.distance != 0 && llvm::is_contained(cycle.ops, edge.from->op) &&
        llvm::is_contained(cycle.ops, edge.to->op) && edge.from->isWrite())
      return edge.to->name() == edge.from->name()
                 ? "an earlier iteration may have written the same " +
                       edge.to->name()
                 : edge.to->name() + " may be the element that " +
                       edge.from->name() + " wrote in an earlier iteration";
  if (cycle.carried.empty())
    return "its accesses depend on each other in a cycle";
  std::string name = nameOf(cycle.carried.front());
  auto isRounded = [](Operation *op) {
    return llvm::is_contained(
        {"arith.addf", "arith.subf", "math.fma", "arith.select"},
        op->getName().getStringRef());
  };
  if (cycle.carried.size() == 1 && cycle.carried[0].getType().isFloat() &&
      llvm::all_of(cycle.ops, isRounded))
    return "adding to " + name +
           " in another order would round differently; to allow it, start the "
           "block that adds with '#pragma clang fp reassociate(on)', or use "
           "-ffast-math";
  return "each value of " + name + " needs the one from the iteration before";
}

} // namespace weft
