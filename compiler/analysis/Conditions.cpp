// What follows from knowing that a condition holds.
#include "compiler/analysis/Conditions.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {

std::optional<Choice> Choice::of(Value value) {
  if (auto select = value.getDefiningOp<arith::SelectOp>())
    return Choice{select.getCondition(), select.getTrueValue(),
                  select.getFalseValue()};
  auto branch = value.getDefiningOp<scf::IfOp>();
  if (!branch)
    return std::nullopt;
  unsigned number = cast<OpResult>(value).getResultNumber();
  return Choice{branch.getCondition(), branch.thenYield().getOperand(number),
                branch.elseYield().getOperand(number)};
}

static Value negated(Value condition) {
  auto flip = condition.getDefiningOp<arith::XOrIOp>();
  return flip && constantOf(flip.getRhs()) == -1 ? flip.getLhs() : Value();
}

Conditions::Conditions(Value condition) {
  if (condition)
    assume(condition, true);
}

Conditions Conditions::around(Operation *op) {
  Conditions given;
  for (; op->getParentOp(); op = op->getParentOp())
    if (auto branch = dyn_cast<scf::IfOp>(op->getParentOp()))
      given.assume(branch.getCondition(), op->getBlock() == branch.thenBlock());
  return given;
}

void Conditions::assume(Value condition, bool holds) {
  if (constantOf(condition) || !known.try_emplace(condition, holds).second)
    return;
  if (takeApart(condition, holds))
    return;
  // The new fact may decide a choice that an earlier one could not.
  SmallVector<Literal> earlier = std::exchange(leaves, {{condition, holds}});
  for (auto [value, truth] : earlier)
    if (!takeApart(value, truth))
      leaves.emplace_back(value, truth);
}

bool Conditions::takeApart(Value condition, bool holds) {
  if (Value inner = negated(condition)) {
    assume(inner, !holds);
    return true;
  }
  Operation *op = condition.getDefiningOp();
  if (holds ? isa_and_present<arith::AndIOp>(op)
            : isa_and_present<arith::OrIOp>(op)) {
    assume(op->getOperand(0), holds);
    assume(op->getOperand(1), holds);
    return true;
  }
  std::optional<Choice> choice = Choice::of(condition);
  if (!choice)
    return false;
  std::optional<bool> taken = decide(choice->condition);
  if (!taken && decide(choice->ifFalse) == !holds)
    taken = true;
  if (!taken && decide(choice->ifTrue) == !holds)
    taken = false;
  if (!taken)
    return false;
  assume(choice->condition, *taken);
  assume(*taken ? choice->ifTrue : choice->ifFalse, holds);
  return true;
}

std::optional<bool> Conditions::decide(Value condition, unsigned depth) const {
  constexpr unsigned maxDepth = 8;
  if (std::optional<int64_t> constant = constantOf(condition))
    return *constant != 0;
  if (auto found = known.find(condition); found != known.end())
    return found->second;
  // Folding turns the negation of a comparison into another comparison.
  if (auto test = condition.getDefiningOp<arith::CmpIOp>())
    for (Operation *user : test.getLhs().getUsers())
      if (auto other = dyn_cast<arith::CmpIOp>(user);
          other && known.contains(other) &&
          llvm::equal(other->getOperands(), test->getOperands()) &&
          other.getPredicate() == arith::invertPredicate(test.getPredicate()))
        return !known.lookup(other);
  if (++depth > maxDepth)
    return std::nullopt;
  if (Value inner = negated(condition)) {
    std::optional<bool> truth = decide(inner, depth);
    return truth ? std::optional(!*truth) : std::nullopt;
  }
  Operation *op = condition.getDefiningOp();
  if (isa_and_present<arith::AndIOp, arith::OrIOp>(op)) {
    bool decisive = isa<arith::OrIOp>(op);
    std::optional<bool> lhs = decide(op->getOperand(0), depth);
    std::optional<bool> rhs = decide(op->getOperand(1), depth);
    if (lhs == decisive || rhs == decisive)
      return decisive;
    return lhs && rhs ? std::optional(!decisive) : std::nullopt;
  }
  if (std::optional<Choice> choice = Choice::of(condition))
    if (std::optional<bool> taken = decide(choice->condition, depth))
      return decide(*taken ? choice->ifTrue : choice->ifFalse, depth);
  return std::nullopt;
}

bool Conditions::operator==(const Conditions &other) const {
  return std::ranges::is_permutation(leaves, other.leaves);
}

Value Conditions::resolve(Value value) const {
  while (std::optional<Choice> choice = Choice::of(value)) {
    std::optional<bool> taken = decide(choice->condition);
    if (!taken)
      break;
    value = *taken ? choice->ifTrue : choice->ifFalse;
  }
  return value;
}

} // namespace weft
