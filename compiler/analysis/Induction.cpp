// Carried values that move by a known amount in each iteration.
#include "compiler/analysis/Induction.h"

#include "compiler/analysis/Conditions.h"
#include "compiler/analysis/Ranges.h"

using namespace mlir;

namespace weft {

static bool isAddition(Operation *op) {
  return isa<arith::AddIOp, arith::SubIOp, AdvanceOp>(op);
}

std::optional<Induction> Induction::of(Value carried) {
  Loop loop = Loop::carrying(carried);
  Conditions goingOn(loop.more());
  Induction induction;
  for (Value value = goingOn.resolve(loop.nextOf(carried)); value != carried;
       value = goingOn.resolve(value)) {
    Operation *op = value.getDefiningOp();
    if (!op || !loop.defines(value))
      return std::nullopt;
    // C does narrow arithmetic in int; the low bits come out the same.
    if (isa<arith::TruncIOp, arith::ExtSIOp, arith::ExtUIOp>(op)) {
      value = op->getOperand(0);
      if (bitsOf(value.getType()) < bitsOf(carried.getType()))
        return std::nullopt;
      induction.isExact = false;
      continue;
    }
    if (!isAddition(op))
      return std::nullopt;
    Value addend = op->getOperand(1);
    value = op->getOperand(0);
    if (isa<arith::AddIOp>(op) && loop.defines(addend))
      std::swap(value, addend);
    if (loop.defines(addend))
      return std::nullopt;
    induction.step.push_back({addend, isa<arith::SubIOp>(op)});
    induction.isPointer |= isa<AdvanceOp>(op);
    auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
    induction.isExact &= flags && flags.hasNoSignedWrap();
  }
  return induction;
}

namespace {

using Growth = std::optional<std::pair<int64_t, int64_t>>;

class GrowthFinder {
public:
  explicit GrowthFinder(Value carried) { memo[carried] = {{0, 0}}; }

  Growth of(Value value) {
    if (auto known = memo.find(value); known != memo.end())
      return known->second;
    Growth growth = find(value);
    return memo[value] = growth;
  }

private:
  Growth find(Value value) {
    if (std::optional<Choice> choice = Choice::of(value)) {
      Growth lhs = of(choice->ifTrue), rhs = of(choice->ifFalse);
      if (!lhs || !rhs)
        return std::nullopt;
      return {{std::min(lhs->first, rhs->first),
               std::max(lhs->second, rhs->second)}};
    }
    Operation *op = value.getDefiningOp();
    if (!op || !isAddition(op))
      return std::nullopt;
    Growth growth = of(op->getOperand(0));
    Value addend = op->getOperand(1);
    if (!growth && isa<arith::AddIOp>(op)) {
      growth = of(addend);
      addend = op->getOperand(0);
    }
    if (!growth || !ranges.fits(addend, 12, /*isSigned=*/true))
      return std::nullopt;
    int64_t least = ranges.min(addend), most = ranges.max(addend);
    if (isa<arith::SubIOp>(op))
      return {{growth->first - most, growth->second - least}};
    return {{growth->first + least, growth->second + most}};
  }

  Ranges ranges;
  DenseMap<Value, Growth> memo;
};

} // namespace

std::optional<std::pair<int64_t, int64_t>> growthOf(Value carried) {
  return GrowthFinder(carried).of(Loop::carrying(carried).nextOf(carried));
}

Value carriedBehind(Value symbol) {
  if (isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(symbol.getDefiningOp()))
    symbol = symbol.getDefiningOp()->getOperand(0);
  return Loop::carrying(symbol) ? symbol : Value();
}

} // namespace weft
