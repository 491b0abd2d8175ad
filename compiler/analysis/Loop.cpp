// One view of `affine.for`, `scf.for`, 1-D `scf.parallel` and `weft.loop`.
#include "compiler/analysis/Loop.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {

static LoopLikeOpInterface like(Operation *op) {
  return cast<LoopLikeOpInterface>(op);
}

Loop::Loop(Operation *candidate) : op(nullptr) {
  auto loop = dyn_cast_if_present<LoopLikeOpInterface>(candidate);
  if (loop && loop.getSingleInductionVar())
    op = candidate;
}

Loop Loop::withCounter(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || argument.getArgNumber() != 0)
    return Loop();
  return Loop(argument.getOwner()->getParentOp());
}

Loop Loop::carrying(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || argument.getArgNumber() == 0)
    return Loop();
  return Loop(argument.getOwner()->getParentOp());
}

Loop Loop::around(Operation *op) {
  while ((op = op->getParentOp()))
    if (Loop loop{op})
      return loop;
  return Loop();
}

SmallVector<Loop> Loop::nestAround(Operation *op) {
  SmallVector<Loop> nest;
  for (Loop loop = around(op); loop; loop = around(loop.op))
    nest.insert(nest.begin(), loop);
  return nest;
}

SmallVector<Loop> Loop::inside(Operation *op) {
  SmallVector<Loop> loops;
  op->walk<WalkOrder::PreOrder>([&](Operation *nested) {
    if (nested == op || nested->getNumRegions() == 0 || !Loop(nested))
      return WalkResult::advance();
    loops.emplace_back(nested);
    return WalkResult::skip();
  });
  return loops;
}

ValueRange Loop::inits() const { return like(op).getInits(); }
ValueRange Loop::yielded() const { return like(op).getYieldedValues(); }

static unsigned positionOf(Value carried) {
  return cast<BlockArgument>(carried).getArgNumber() - 1;
}

Value Loop::initOf(Value carried) const { return inits()[positionOf(carried)]; }
Value Loop::nextOf(Value carried) const {
  return yielded()[positionOf(carried)];
}
Value Loop::resultOf(Value carried) const {
  return op->getResult(positionOf(carried));
}

Value Loop::more() const {
  auto next = dyn_cast<NextOp>(body().getTerminator());
  return next ? next.getMore() : Value();
}

static std::optional<Polynomial> read(std::optional<OpFoldResult> bound) {
  if (!bound)
    return std::nullopt;
  if (auto value = dyn_cast<Value>(*bound))
    return Polynomial::of(value);
  return getConstantIntValue(*bound);
}

/// Of several bounds that all hold, the first will do.
static std::optional<Polynomial> read(AffineMap map, ValueRange operands) {
  return Polynomial::of(map.getResult(0), map.getNumDims(), operands);
}

std::optional<Polynomial> Loop::lower() const {
  if (isa<LoopOp>(op))
    return 0;
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    return read(loop.getLowerBoundMap(), loop.getLowerBoundOperands());
  return read(like(op).getSingleLowerBound());
}

std::optional<Polynomial> Loop::upper() const {
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    return read(loop.getUpperBoundMap(), loop.getUpperBoundOperands());
  if (!isa<LoopOp>(op))
    return read(like(op).getSingleUpperBound());
  return trips() ? std::optional(Polynomial::of(trips())) : std::nullopt;
}

std::optional<int64_t> Loop::step() const {
  if (isa<LoopOp>(op))
    return 1;
  std::optional<Polynomial> step = read(like(op).getSingleStep());
  return step ? step->asConstant() : std::nullopt;
}

Value Loop::trips() const {
  if (auto loop = dyn_cast<LoopOp>(op))
    return loop.getLimit();
  return cast<scf::ForOp>(op).getUpperBound();
}

std::optional<int64_t> Loop::constantTrips() const {
  return more() ? std::nullopt : Polynomial::of(trips()).asConstant();
}

} // namespace weft
