// Bounds clamped, mirrored and wrapped indices, and conditional accesses. If
// `fact >= 0` and `m >= 0`, a lower bound of `value - m * fact` is one of
// `value`, and it is tight where `m` cancels a counter.
#include "compiler/transforms/guards/Bounds.h"

#include "compiler/analysis/Exact.h"
#include "compiler/ir/Limits.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace weft {

/// Their product does not overflow. A narrow comparison's fact is never larger.
constexpr int64_t largestFact = int64_t{1} << 32, largestFactor = 1 << 30;

bool Bounds::provide(ArrayRef<Polynomial> nonNegative) {
  size_t before = provisos.size();
  for (const Polynomial &value : nonNegative) {
    std::optional<Polynomial> least = lower(value);
    if (!least) {
      provisos.truncate(before);
      return false;
    }
    provisos.push_back(*least);
  }
  return true;
}

/// `value` less the multiple of `fact` that cancels one of its symbols.
std::optional<Polynomial> Bounds::cancel(const Polynomial &value,
                                         const Polynomial &fact,
                                         ArrayRef<Polynomial> needs) {
  for (Value symbol : fact.symbols()) {
    std::optional<int64_t> slope = fact.coefficientOf(symbol).asConstant();
    if (!nest.defines(symbol) || !slope)
      continue;
    std::optional<Polynomial> times =
        value.coefficientOf(symbol).dividedBy({*slope, {}});
    if (!times || *times == 0 || nest.defines(*times) ||
        llvm::any_of(times->terms(), [](const Polynomial::Term &term) {
          return term.coefficient < 0;
        }))
      continue;
    SmallVector<Polynomial> all{*times, largestFactor - *times};
    llvm::append_range(all, needs);
    if (provide(all))
      return value - *times * fact;
  }
  return std::nullopt;
}

std::optional<Polynomial> Bounds::lower(const Polynomial &value,
                                        const Conditions &given) {
  Polynomial reduced = value;
  for (auto [condition, holds] : given.literals()) {
    auto test = condition.getDefiningOp<arith::CmpIOp>();
    if (!test || !nest.defines(condition) || !test.getType().isInteger())
      continue;
    ExactReader reader;
    for (const Polynomial &fact : reader.factsOf(test, holds)) {
      SmallVector<Polynomial> needs = reader.provisos;
      if (bitsOf(test.getLhs().getType()) == 64)
        needs.append({largestFact - fact, largestFact + fact});
      reduced = cancel(reduced, fact, needs).value_or(reduced);
    }
  }
  std::optional<Polynomial> plain = lower(value);
  std::optional<Polynomial> tight =
      reduced == value ? std::nullopt : lower(reduced);
  if (plain && tight)
    return extreme(*plain, *tight, /*isLeast=*/false);
  return plain ? plain : tight;
}

/// Of two lower bounds, of which both or either may be needed.
std::optional<Polynomial> Bounds::combine(const std::optional<Polynomial> &lhs,
                                          const std::optional<Polynomial> &rhs,
                                          bool isEitherEnough) {
  if (lhs && rhs)
    return extreme(*lhs, *rhs, !isEitherEnough);
  if (isEitherEnough)
    return lhs ? lhs : rhs;
  return std::nullopt;
}

static bool isCompared(Value value, const Conditions &given) {
  return llvm::any_of(given.literals(), [&](Conditions::Literal literal) {
    return llvm::is_contained(value.getUsers(), literal.first.getDefiningOp());
  });
}

/// A lower bound of `sign` times the signed value of an integer.
std::optional<Polynomial> Bounds::lowerOfValue(Value value, int64_t sign,
                                               const Conditions &given) {
  if (!nest.defines(value))
    return Polynomial::symbol(value) * sign;
  if (++steps > limits::boundSteps)
    return std::nullopt;
  std::optional<Polynomial> bound = lowerOfChoice(value, sign, given);
  if (bound && !isCompared(value, given))
    return bound;
  ExactReader reader;
  Polynomial exact = reader.read(value);
  if (!provide(reader.provisos))
    return bound;
  return combine(bound, lower(exact * sign, given), /*isEitherEnough=*/true);
}

std::optional<Polynomial> Bounds::lowerOfChoice(Value value, int64_t sign,
                                                const Conditions &given) {
  if (std::optional<Choice> choice = Choice::of(value)) {
    auto arm = [&](Value chosen, bool holds) {
      Conditions more = given;
      more.assume(choice->condition, holds);
      return lowerOfValue(chosen, sign, more);
    };
    std::optional<Polynomial> first = arm(choice->ifTrue, true);
    return first ? combine(first, arm(choice->ifFalse, false), false) : first;
  }
  Operation *op = value.getDefiningOp();
  if (!op || Loop(op))
    return lowerOfSearchEnd(value, sign);
  auto operand = [&](unsigned number, int64_t way) {
    return lowerOfValue(op->getOperand(number), way, given);
  };
  if (isa_and_present<arith::MinSIOp, arith::MaxSIOp>(op)) {
    std::optional<Polynomial> first = operand(0, sign);
    return combine(first, operand(1, sign),
                   isa<arith::MaxSIOp>(op) == (sign > 0));
  }
  if (isa_and_present<math::AbsIOp>(op)) {
    std::optional<Polynomial> least = operand(0, 1);
    std::optional<Polynomial> negated = combine(least, operand(0, -1), false);
    // The most negative integer is its own absolute value.
    if (!negated || !provide(*negated + llvm::maxIntN(bitsOf(value.getType()))))
      return std::nullopt;
    return sign > 0 ? 0 : *negated;
  }
  if (!isa_and_present<arith::MinUIOp, arith::AndIOp, arith::RemUIOp,
                       arith::RemSIOp>(op))
    return std::nullopt;
  // These lie between 0 and their fixed operand, if that is not negative.
  bool isRemainder = isa<arith::RemUIOp, arith::RemSIOp>(op);
  Value fixed =
      op->getOperand(isRemainder || nest.defines(op->getOperand(0)) ? 1 : 0);
  std::optional<Polynomial> dividend =
      isa<arith::RemSIOp>(op) && sign > 0 ? operand(0, 1) : 0;
  Polynomial most = Polynomial::symbol(fixed) - (isRemainder ? 1 : 0);
  if (nest.defines(fixed) || !dividend || !provide({most, *dividend}))
    return std::nullopt;
  return sign > 0 ? 0 : most * -1;
}

std::optional<Polynomial> Bounds::endOfIndex(Value symbol, bool isLeast) {
  int64_t sign = isLeast ? 1 : -1;
  size_t before = provisos.size();
  std::optional<Polynomial> bound;
  Operation *op = symbol.getDefiningOp();
  if (!isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(op)) {
    bound = lowerOfChoice(symbol, sign, {});
  } else if (isa<arith::ExtSIOp>(op)) {
    bound = lowerOfValue(op->getOperand(0), sign, {});
  } else if (std::optional<Polynomial> least =
                 lowerOfValue(op->getOperand(0), 1, {})) {
    provisos.push_back(*least);
    bound = isLeast ? least : lowerOfValue(op->getOperand(0), sign, {});
  }
  if (bound)
    return *bound * sign;
  provisos.truncate(before);
  return std::nullopt;
}

} // namespace weft
