// Reads polynomials out of IR, does algebra on them, and builds them again.
#include "compiler/analysis/Polynomial.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "llvm/ADT/SetVector.h"

#include <algorithm>

using namespace mlir;

namespace weft {
namespace {

int64_t wrappingAdd(int64_t lhs, int64_t rhs) {
  return static_cast<int64_t>(static_cast<uint64_t>(lhs) + rhs);
}

int64_t wrappingMul(int64_t lhs, int64_t rhs) {
  return static_cast<int64_t>(static_cast<uint64_t>(lhs) * rhs);
}

class Reader {
public:
  Polynomial read(Value value, unsigned depth = 0) {
    if (auto known = memo.find(value); known != memo.end())
      return known->second;
    std::optional<Polynomial> result = expand(value, depth + 1);
    if (!result || isUnwieldy(*result))
      result = Polynomial::symbol(value);
    return memo[value] = *result;
  }

private:
  // Hashes and the like would grow without end; addresses never come near.
  static constexpr unsigned maxDepth = 512, maxTerms = 24, maxDegree = 6;

  static bool isUnwieldy(const Polynomial &polynomial) {
    return polynomial.terms().size() > maxTerms ||
           llvm::any_of(polynomial.terms(), [](const Polynomial::Term &term) {
             return term.factors.size() > maxDegree;
           });
  }

  std::optional<Polynomial> expand(Value value, unsigned depth) {
    if (std::optional<int64_t> constant = constantOf(value))
      return *constant;
    Operation *op = value.getDefiningOp();
    if (!op || depth > maxDepth)
      return std::nullopt;
    if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
      return Polynomial::of(apply.getMap().getResult(0),
                            apply.getMap().getNumDims(), op->getOperands());
    if (isa<arith::IndexCastOp>(op) &&
        bitsOf(op->getOperand(0).getType()) == 64)
      return read(op->getOperand(0), depth);
    if (!isa<arith::AddIOp, AdvanceOp, arith::SubIOp, arith::MulIOp,
             arith::ShLIOp>(op))
      return std::nullopt;
    Polynomial lhs = read(op->getOperand(0), depth);
    Polynomial rhs = read(op->getOperand(1), depth);
    if (isa<arith::SubIOp>(op))
      return lhs - rhs;
    if (isa<arith::MulIOp>(op))
      return lhs * rhs;
    if (!isa<arith::ShLIOp>(op))
      return lhs + rhs;
    std::optional<int64_t> shift = rhs.asConstant();
    if (!shift || *shift < 0 || *shift > 62)
      return std::nullopt;
    return lhs * (int64_t{1} << *shift);
  }

  DenseMap<Value, Polynomial> memo;
};

} // namespace

Polynomial::Polynomial(int64_t constant) { accumulate({constant, {}}); }

Polynomial Polynomial::symbol(Value value) {
  return Polynomial(Term{1, {value}});
}

Polynomial Polynomial::of(Value value) { return Reader().read(value); }

std::optional<Polynomial> Polynomial::of(AffineExpr expr, unsigned dimensions,
                                         ValueRange operands) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dimension = dyn_cast<AffineDimExpr>(expr))
    return of(operands[dimension.getPosition()]);
  if (auto name = dyn_cast<AffineSymbolExpr>(expr))
    return of(operands[dimensions + name.getPosition()]);
  auto binary = cast<AffineBinaryOpExpr>(expr);
  std::optional<Polynomial> lhs = of(binary.getLHS(), dimensions, operands);
  std::optional<Polynomial> rhs = of(binary.getRHS(), dimensions, operands);
  if (lhs && rhs && expr.getKind() == AffineExprKind::Add)
    return *lhs + *rhs;
  if (lhs && rhs && expr.getKind() == AffineExprKind::Mul)
    return *lhs * *rhs;
  return std::nullopt;
}

void Polynomial::accumulate(const Term &term) {
  auto *like = llvm::find_if(sum, [&](const Term &other) {
    return std::ranges::is_permutation(other.factors, term.factors);
  });
  if (like == sum.end()) {
    if (term.coefficient != 0)
      sum.push_back(term);
    return;
  }
  like->coefficient = wrappingAdd(like->coefficient, term.coefficient);
  if (like->coefficient == 0)
    sum.erase(like);
}

Polynomial operator+(Polynomial lhs, const Polynomial &rhs) {
  for (const Polynomial::Term &term : rhs.sum)
    lhs.accumulate(term);
  return lhs;
}

Polynomial operator*(const Polynomial &lhs, const Polynomial &rhs) {
  Polynomial product;
  for (const Polynomial::Term &left : lhs.sum)
    for (const Polynomial::Term &right : rhs.sum) {
      Polynomial::Term term{wrappingMul(left.coefficient, right.coefficient),
                            left.factors};
      term.factors.append(right.factors);
      product.accumulate(term);
    }
  return product;
}

Values Polynomial::symbols() const {
  llvm::SetVector<Value, Values> found;
  for (const Term &term : sum)
    found.insert_range(term.factors);
  return found.takeVector();
}

bool Polynomial::mentions(SymbolTest test) const {
  return llvm::any_of(
      sum, [&](const Term &term) { return llvm::any_of(term.factors, test); });
}

bool Polynomial::mentions(Value symbol) const {
  return mentions([&](Value other) { return other == symbol; });
}

std::optional<int64_t> Polynomial::asConstant() const {
  if (mentions([](Value) { return true; }))
    return std::nullopt;
  return constantTerm();
}

int64_t Polynomial::constantTerm() const {
  for (const Term &term : sum)
    if (term.factors.empty())
      return term.coefficient;
  return 0;
}

Polynomial Polynomial::termsWith(SymbolTest test) const {
  Polynomial part;
  for (const Term &term : sum)
    if (llvm::any_of(term.factors, test))
      part.sum.push_back(term);
  return part;
}

Polynomial Polynomial::coefficientOf(Value symbol) const {
  Polynomial coefficient;
  for (Term term : sum)
    if (auto *factor = llvm::find(term.factors, symbol);
        factor != term.factors.end()) {
      term.factors.erase(factor);
      coefficient.accumulate(term);
    }
  return coefficient;
}

Polynomial Polynomial::substitute(Value name, const Polynomial &value) const {
  Polynomial result;
  for (const Term &term : sum) {
    Polynomial product = term.coefficient;
    for (Value factor : term.factors)
      product = product * (factor == name ? value : symbol(factor));
    result = result + product;
  }
  return result;
}

std::optional<Polynomial> Polynomial::dividedBy(const Term &divisor) const {
  Polynomial quotient;
  for (Term term : sum) {
    if (term.coefficient == INT64_MIN ||
        term.coefficient % divisor.coefficient != 0)
      return std::nullopt;
    term.coefficient /= divisor.coefficient;
    for (Value wanted : divisor.factors) {
      auto *factor = llvm::find(term.factors, wanted);
      if (factor == term.factors.end())
        return std::nullopt;
      term.factors.erase(factor);
    }
    quotient.accumulate(term);
  }
  return quotient;
}

static unsigned nestingOf(Value value) {
  unsigned depth = 0;
  for (Operation *op = value.getParentBlock()->getParentOp(); op;
       op = op->getParentOp())
    ++depth;
  return depth;
}

Value Polynomial::build(Builder &builder,
                        function_ref<Value(Value)> map) const {
  // Outer values go first, so that partial results can leave inner loops.
  SmallVector<Term, 2> ordered(sum);
  for (Term &term : ordered)
    llvm::stable_sort(term.factors, [](Value lhs, Value rhs) {
      return nestingOf(lhs) < nestingOf(rhs);
    });
  auto rank = [](const Term &term) {
    return term.factors.empty() ? ~0U : nestingOf(term.factors.back());
  };
  llvm::stable_sort(ordered, [&](const Term &lhs, const Term &rhs) {
    return rank(lhs) < rank(rhs);
  });
  Value total;
  for (const Term &term : ordered) {
    Value product = builder.i64(term.coefficient);
    for (Value factor : term.factors)
      product =
          builder.mul(builder.resize(map ? map(factor) : factor, 64), product);
    total = total ? builder.add(total, product) : product;
  }
  return total ? total : builder.i64(0);
}

} // namespace weft
