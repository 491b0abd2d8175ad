// Widens arithmetic and control flow. Inner loops and branches that all lanes
// agree on stay as they are; the others run under a mask until no lane is left.
#include "compiler/vectorize/emit/Widener.h"

#include "compiler/vectorize/Plan.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace weft {

Value extractLane(Builder &builder, Value vector, Value lane) {
  return builder.createOrFold<vector::ExtractOp>(
      vector, OpFoldResult(builder.index(lane)));
}

Widener::Widener(Builder &builder, const Legality &legality,
                 llvm::ElementCount lanes, Value first)
    : builder(builder), legality(legality), lanes(lanes), first(first) {
  Value counter = legality.loop().counter();
  scalars.map(counter, first);
  vectors[counter] =
      builder.add(builder.splat(first, lanes), builder.laneNumbers(lanes));
}

void Widener::activateFirst(Value count) {
  active = {
      builder.create<LaneMaskOp>(vectorOf(builder.getI1Type(), lanes), count),
      count};
}

Value Widener::vector(Value value) {
  if (!value)
    return {};
  if (!legality.lanes().varies(value))
    return builder.splat(scalar(value), lanes);
  // As a mask, null would pass for true.
  if (!vectors.contains(value))
    llvm::reportFatalInternalError("a value is used before it is in lanes");
  return vectors.lookup(value);
}

Value Widener::maskOf(const Conditions &conditions) {
  Value mask = builder.splat(builder.boolean(true), lanes);
  for (auto [condition, holds] : conditions.literals())
    mask = builder.both(mask, holds ? vector(condition)
                                    : builder.invert(vector(condition)));
  return mask;
}

Value Widener::anyLane(Value mask) {
  return builder.create<AnyLaneOp>(builder.getI1Type(), mask);
}

Value Widener::lastActiveLane() {
  return builder.sub(active.count ? active.count : builder.laneCount(lanes),
                     builder.i64(1));
}

Value Widener::inLane(Value value, Value lane) {
  constexpr unsigned maxRedone = 24;
  IRMapping redone;
  unsigned budget = maxRedone;
  auto find = [&](auto &self, Value wanted) -> Value {
    if (!legality.lanes().varies(wanted))
      return scalar(wanted);
    if (wanted == legality.loop().counter())
      return builder.add(first, lane);
    if (redone.contains(wanted))
      return redone.lookup(wanted);
    Operation *op = wanted.getDefiningOp();
    if (budget != 0 &&
        isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp, AdvanceOp,
                        arith::TruncIOp, arith::ExtSIOp, arith::ExtUIOp,
                        arith::SelectOp>(op) &&
        !legality.isOnSerialCycle(wanted)) {
      --budget;
      for (Value operand : op->getOperands())
        redone.map(operand, self(self, operand));
      return builder.clone(*op, redone)->getResult(0);
    }
    Value all = vector(wanted);
    if (!wanted.getType().isInteger(1))
      return extractLane(builder, all, lane);
    auto below = [&](Value count) -> Value {
      return builder.create<LaneMaskOp>(all.getType(), count);
    };
    return anyLane(builder.both(
        all, builder.create<arith::XOrIOp>(
                 below(lane), below(builder.add(lane, builder.i64(1))))));
  };
  return find(find, value);
}

void Widener::widen(const Step &step) {
  builder.setLoc(step.op->getLoc());
  if (step.group)
    widenLinear(*step.group);
  else
    widen(step.op);
}

void Widener::widen(Operation *op) {
  builder.setLoc(op->getLoc());
  if (Loop inner{op})
    legality.lanes().diverges(inner) ? widenDivergentLoop(inner)
                                     : widenLoop(inner);
  else if (isa<scf::IfOp>(op))
    widenBranch(op);
  else if (auto local = dyn_cast<AllocaOp>(op))
    widenLocal(local);
  else if (!legality.lanes().varies(op))
    builder.clone(*op, scalars);
  else if (const LaneAccess *access = legality.lanes().accessOf(op))
    widenAccess(*access);
  else
    widenElementwise(op);
}

void Widener::widenElementwise(Operation *op) {
  Values operands = llvm::map_to_vector(op->getOperands(),
                                        [&](Value v) { return vector(v); });
  Value result = op->getResult(0);
  if (isa<AdvanceOp>(op)) {
    vectors[result] = builder.add(operands[0], operands[1]);
    return;
  }
  if (!isSpeculatable(op))
    operands[1] = builder.select(active.mask, operands[1],
                                 builder.integer(operands[1].getType(), 1));
  Operation *wide = builder.insert(op->cloneWithoutRegions());
  wide->setOperands(operands);
  wide->getResult(0).setType(vectorOf(result.getType(), lanes));
  vectors[result] = wide->getResult(0);
}

/// Each of `values` as a vector or a scalar, as its counterpart in `like` is.
Values Widener::mapped(ValueRange values, ValueRange like) {
  Values result;
  for (auto [value, model] : llvm::zip(values, like))
    result.push_back(legality.lanes().varies(model) ? vector(value)
                                                    : scalar(value));
  return result;
}

void Widener::bind(ValueRange from, ValueRange to) {
  for (auto [value, replacement] : llvm::zip(from, to))
    if (isa<VectorType>(replacement.getType()))
      vectors[value] = replacement;
    else
      scalars.map(value, replacement);
}

/// Widens a nested block, and returns what it passes on as `results`.
Values Widener::widen(Block &block, ValueRange results) {
  for (const Step &step : legality.stepsOf(block))
    widen(step);
  return mapped(block.getTerminator()->getOperands().take_back(results.size()),
                results);
}

void Widener::inherit(Operation *to, Loop from) {
  to->setLoc(from->getLoc());
  to->setDiscardableAttrs(from->getDiscardableAttrDictionary());
  to->setAttr(attr::finished, UnitAttr::get(to->getContext()));
}

void Widener::widenLoop(Loop inner) {
  auto body = [&](Value counter, ValueRange carried) {
    scalars.map(inner.counter(), counter);
    bind(inner.carried(), carried);
    Values next = widen(inner.body(), inner.carried());
    if (inner.more())
      next.insert(next.begin(), scalar(inner.more()));
    return next;
  };
  Value trips = inner.trips() ? scalar(inner.trips()) : Value();
  Values inits = mapped(inner.inits(), inner.carried());
  Operation *wide = inner.more() ? builder.whileLoop(trips, inits, body)
                                 : builder.forLoop(trips, inits, body);
  inherit(wide, inner);
  bind(inner->getResults(), wide->getResults());
}

void Widener::widenBranch(Operation *op) {
  auto branch = cast<scf::IfOp>(op);
  Value condition = branch.getCondition();
  bool varies = legality.lanes().varies(condition);
  Values results;
  for (Value result : op->getResults())
    results.push_back(builder.zero(legality.lanes().varies(result)
                                       ? vectorOf(result.getType(), lanes)
                                       : result.getType()));
  // One arm after the other, each keeping the other's lanes.
  for (Region &arm : op->getRegions()) {
    if (arm.empty())
      continue;
    Value taken = varies ? vector(condition) : scalar(condition);
    if (&arm == &branch.getElseRegion())
      taken = builder.invert(taken);
    llvm::SaveAndRestore outer(
        active, varies ? Active{builder.both(active.mask, taken), {}} : active);
    Operation *emitted = nullptr;
    results = builder.when(varies ? anyLane(active.mask) : taken, results, [&] {
      emitted = builder.getBlock()->getParentOp();
      Values values = widen(arm.front(), op->getResults());
      for (auto [value, other] : llvm::zip(values, results))
        value = varies ? builder.select(taken, value, other) : value;
      return values;
    });
    if (!arm.front().getOps<DomainErrorOp>().empty())
      emitted->setAttr(unlikelyAttr, builder.getUnitAttr());
  }
  bind(op->getResults(), results);
}

} // namespace weft
