// Evaluates a test near both ends of the loop, with made-up sizes.
#include "compiler/transforms/split/Guess.h"

#include "compiler/analysis/Exact.h"

using namespace mlir;

namespace weft {

constexpr double largeSize = 4096, borderShare = 1.0 / 8;
constexpr int64_t widestBorder = 32;

Guess::Guess(Loop loop) : loop(loop), trips(ExactReader().read(loop.trips())) {
  markLarge(loop.trips());
  loop.body().walk([&](LoopLikeOpInterface op) {
    Loop inner(op);
    if (!inner.trips())
      return;
    Polynomial length = ExactReader().read(inner.trips());
    // `k < m && k <= i` is a window of `m`.
    if (auto least = inner.trips().getDefiningOp<arith::MinSIOp>())
      length = ExactReader().read(
          loop.defines(least.getLhs()) ? least.getRhs() : least.getLhs());
    auto isInLength = [&](Value v) { return length.mentions(v); };
    // In `n + m - 1` outputs of `m` taps, it is `n` that is large.
    bool isPart =
        llvm::any_of(trips.terms(), [&](const Polynomial::Term &term) {
          return term.coefficient > 0 && !term.factors.empty() &&
                 llvm::none_of(term.factors, isInLength);
        });
    if (length.mentions([&](Value v) {
          return Loop::withCounter(v) || (large.contains(v) && !isPart);
        }))
      return;
    window.insert(inner.counter());
    for (Value symbol : length.symbols()) {
      window.insert(symbol);
      large.erase(symbol);
    }
  });
}

void Guess::markLarge(Value value) {
  Polynomial read = ExactReader().read(value);
  // In `w + 2 * pad`, it is `w`.
  int64_t least = INT64_MAX;
  for (const Polynomial::Term &term : read.terms())
    if (term.coefficient > 0 && !term.factors.empty())
      least = std::min(least, term.coefficient);
  for (const Polynomial::Term &term : read.terms())
    for (Value factor : term.factors)
      if (term.coefficient == least && large.insert(factor).second)
        if (Operation *op = factor.getDefiningOp();
            isa_and_present<arith::MinSIOp, arith::MaxSIOp, arith::DivSIOp,
                            arith::DivUIOp, arith::ShRSIOp, arith::ShRUIOp>(op))
          for (Value operand : op->getOperands())
            markLarge(operand);
}

bool Guess::isKnown(Value symbol) const {
  return symbol == loop.counter() || large.contains(symbol) ||
         window.contains(symbol) || trips.mentions(symbol);
}

double Guess::at(const Polynomial &value, double share) const {
  double sum = 0;
  for (const Polynomial::Term &term : value.terms()) {
    auto product = static_cast<double>(term.coefficient);
    for (Value factor : term.factors) {
      if (factor == loop.counter())
        product *= share * at(trips, 0);
      else if (auto quotient = factor.getDefiningOp<arith::DivSIOp>();
               quotient && constantOf(quotient.getRhs()).value_or(0) > 0)
        product *= at(ExactReader().read(quotient.getLhs()), share) /
                   static_cast<double>(*constantOf(quotient.getRhs()));
      else if (large.contains(factor))
        product *= largeSize;
    }
    sum += product;
  }
  return sum;
}

double Guess::sideAt(const Polynomial &side, double share) const {
  bool isLimit = !loop.defines(side) && !side.mentions([&](Value v) {
    return large.contains(v);
  }) && llvm::any_of(side.terms(), [&](const Polynomial::Term &term) {
    return term.coefficient > 0 &&
           !llvm::all_of(term.factors, [&](Value v) { return isKnown(v); });
  });
  return isLimit ? HUGE_VAL : at(side, share);
}

std::optional<bool> Guess::isLess(const Polynomial &lhs, const Polynomial &rhs,
                                  bool mustDecide) const {
  Polynomial gap = rhs - lhs;
  // Against another long loop's counter, the border is a diagonal.
  if (gap.mentions(
          [&](Value v) { return Loop::withCounter(v) && !isKnown(v); }))
    return std::nullopt;
  mustDecide |= gap.mentions([&](Value v) { return window.contains(v); });
  if (!mustDecide && (gap.mentions([&](Value v) {
        return !isKnown(v);
      }) || (!trips.asConstant() && (gap.constantTerm() > widestBorder ||
                                     gap.constantTerm() < -widestBorder))))
    return std::nullopt;
  bool early = sideAt(lhs, borderShare) < sideAt(rhs, borderShare);
  bool late = sideAt(lhs, 1 - borderShare) < sideAt(rhs, 1 - borderShare);
  return early == late ? std::optional(early) : std::nullopt;
}

std::optional<int64_t> Guess::quotient(const Polynomial &dividend,
                                       const Polynomial &divisor) const {
  double whole = sideAt(divisor, 0);
  // An innermost loop can be cut at every wrap instead.
  if (loop.isInnermost() &&
      (std::isinf(whole) ||
       dividend.mentions([&](Value v) { return !isKnown(v); })))
    return std::nullopt;
  if (std::isinf(whole))
    return dividend.termsWith([&](Value v) { return divisor.mentions(v); }) == 0
               ? 0
               : 1;
  double early = std::floor(at(dividend, borderShare) / whole);
  double late = std::floor(at(dividend, 1 - borderShare) / whole);
  if (early != late || early < 0 || early > 2)
    return std::nullopt;
  return static_cast<int64_t>(early);
}

} // namespace weft
