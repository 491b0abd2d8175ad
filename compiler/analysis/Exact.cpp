// Narrow arithmetic agrees with 64-bit arithmetic in its low bits, so only a
// result that is extended or compared must be shown to fit its type.
#include "compiler/analysis/Exact.h"

#include "compiler/analysis/Conditions.h"

using namespace mlir;

namespace weft {

Value withoutExtension(Value value) {
  Operation *op = value.getDefiningOp();
  return isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(op) ? op->getOperand(0)
                                                             : value;
}

Polynomial ExactReader::read(Value value) {
  Polynomial result = congruent(value);
  unsigned bits = bitsOf(value.getType());
  Values symbols = result.symbols();
  if (symbols.empty())
    return llvm::SignExtend64(result.constantTerm(), bits);
  if (bits < 64 && (result != Polynomial::symbol(symbols[0]) ||
                    bitsOf(symbols[0].getType()) > bits))
    provisos.append(
        {result - llvm::minIntN(bits), llvm::maxIntN(bits) - result});
  return result;
}

Polynomial ExactReader::congruent(Value value) {
  constexpr unsigned maxValues = 96, maxTerms = 12, maxDegree = 3;
  value = Conditions().resolve(value);
  if (std::optional<int64_t> constant = constantOf(value))
    return *constant;
  if (auto [known, isNew] = memo.try_emplace(value, Polynomial::symbol(value));
      !isNew || memo.size() > maxValues)
    return known->second;
  Polynomial result = expand(value);
  if (result.terms().size() <= maxTerms &&
      llvm::all_of(result.terms(), [](const Polynomial::Term &term) {
        return term.factors.size() <= maxDegree;
      }))
    memo[value] = result;
  return memo[value];
}

Polynomial ExactReader::expand(Value value) {
  Operation *op = value.getDefiningOp();
  if (isa_and_present<arith::TruncIOp>(op))
    return congruent(op->getOperand(0));
  if (isa_and_present<arith::ExtSIOp>(op))
    return read(op->getOperand(0));
  // Narrower unsigned data uses its top bit.
  if (isa_and_present<arith::ExtUIOp>(op) &&
      bitsOf(op->getOperand(0).getType()) >= 32)
    return provisos.emplace_back(read(op->getOperand(0)));
  if (isa_and_present<arith::ShLIOp>(op))
    if (int64_t shift = constantOf(op->getOperand(1)).value_or(-1);
        shift >= 0 && shift < 31)
      return congruent(op->getOperand(0)) * (int64_t{1} << shift);
  if (!isa_and_present<arith::AddIOp, AdvanceOp, arith::SubIOp, arith::MulIOp>(
          op))
    return Polynomial::symbol(value);
  Polynomial lhs = congruent(op->getOperand(0));
  Polynomial rhs = congruent(op->getOperand(1));
  if (isa<arith::MulIOp>(op))
    return lhs * rhs;
  return isa<arith::SubIOp>(op) ? lhs - rhs : lhs + rhs;
}

SmallVector<Polynomial, 2> ExactReader::factsOf(arith::CmpIOp test,
                                                bool holds) {
  using Predicate = arith::CmpIPredicate;
  Predicate predicate =
      holds ? test.getPredicate() : arith::invertPredicate(test.getPredicate());
  auto is = [&](auto... options) { return ((predicate == options) || ...); };
  if (is(Predicate::ne))
    return {};
  Polynomial low = read(test.getLhs()), high = read(test.getRhs());
  if (is(Predicate::eq))
    return {high - low, low - high};
  if (is(Predicate::sgt, Predicate::sge, Predicate::ugt, Predicate::uge))
    std::swap(low, high);
  bool isStrict =
      is(Predicate::slt, Predicate::sgt, Predicate::ult, Predicate::ugt);
  Polynomial gap = high - low - (isStrict ? 1 : 0);
  if (predicate <= Predicate::sge)
    return {gap};
  provisos.push_back(high);
  return {gap, low};
}

} // namespace weft
