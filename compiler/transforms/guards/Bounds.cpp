// Symbolic interval arithmetic. Symbols are replaced by their extremes from the
// inside of the nest outward, so triangular nests get exact bounds.
#include "compiler/transforms/guards/Bounds.h"

#include "compiler/analysis/Exact.h"
#include "compiler/analysis/Induction.h"
#include "compiler/ir/Limits.h"
#include "llvm/ADT/ScopeExit.h"

using namespace mlir;

namespace weft {

/// Later means deeper, and at one depth operations come after the counter,
/// which they may be expressed in.
static std::pair<size_t, bool> lateness(Value symbol) {
  Operation *place = symbol.getParentBlock()->getTerminator();
  return {Loop::nestAround(place).size(), !Loop::withCounter(symbol)};
}

static bool isWideExtreme(Value symbol) {
  return isa_and_present<arith::MinSIOp, arith::MaxSIOp>(
             symbol.getDefiningOp()) &&
         bitsOf(symbol.getType()) == 64;
}

bool Bounds::isNonNegative(const Polynomial &value) {
  Ranges ranges;
  return llvm::all_of(value.terms(), [&](const Polynomial::Term &term) {
    return term.coefficient > 0 &&
           llvm::all_of(term.factors,
                        [&](Value factor) { return ranges.min(factor) >= 0; });
  });
}

Polynomial Bounds::extreme(const Polynomial &lhs, const Polynomial &rhs,
                           bool isLeast) {
  if (isNonNegative(rhs - lhs))
    return isLeast ? lhs : rhs;
  if (isNonNegative(lhs - rhs))
    return isLeast ? rhs : lhs;
  Value left = lhs.build(builder), right = rhs.build(builder);
  return Polynomial::of(isLeast ? builder.min(left, right)
                                : builder.max(left, right));
}

std::optional<Polynomial> Bounds::lower(const Polynomial &value) {
  if (depth++ == 0)
    steps = 0;
  auto leave = llvm::make_scope_exit([&] { --depth; });
  if (!nest.defines(value))
    return value;
  return ++steps > limits::boundSteps ? std::nullopt : eliminate(value);
}

std::optional<Polynomial> Bounds::eliminate(const Polynomial &value) {
  if (std::optional<Polynomial> simpler = withoutMiddle(value))
    return lower(*simpler);
  Values inside = llvm::filter_to_vector(
      value.symbols(), [&](Value symbol) { return nest.defines(symbol); });
  Value symbol = *llvm::max_element(inside, [](Value lhs, Value rhs) {
    return lateness(lhs) < lateness(rhs);
  });
  Polynomial slope = value.coefficientOf(symbol);
  if (slope.mentions(symbol))
    return std::nullopt;
  for (bool isRising : {true, false})
    if (isNonNegative(isRising ? slope : slope * -1))
      return eliminateExtreme(value, symbol, isRising);
  if (!nest.defines(slope)) {
    // Only one of the two parts of the slope is not zero.
    std::optional<Polynomial> least = endOf(symbol, true);
    std::optional<Polynomial> most = endOf(symbol, false);
    if (least && most)
      return lower(value.substitute(symbol, *least) +
                   extreme(slope, 0, true) * (*most - *least));
  }
  std::optional<Polynomial> first = eliminateExtreme(value, symbol, true);
  std::optional<Polynomial> last = eliminateExtreme(value, symbol, false);
  if (!first || !last)
    return std::nullopt;
  return extreme(*first, *last, true);
}

/// A loop over the whole groups in a length that varies ends within that
/// length. Bounding the quotient alone would forget what it varies with.
static std::optional<Polynomial> inLastGroup(const Polynomial &value,
                                             Value counter, Loop nest) {
  Loop loop = Loop::withCounter(counter);
  if (!loop || loop.lower() != Polynomial(0) || !loop.upper())
    return std::nullopt;
  Values symbols = loop.upper()->symbols();
  auto groups = symbols.size() == 1 ? symbols[0].getDefiningOp<arith::DivSIOp>()
                                    : nullptr;
  int64_t size = groups ? constantOf(groups.getRhs()).value_or(0) : 0;
  if (size <= 0 || loop.upper() != Polynomial::symbol(groups) ||
      !nest.defines(symbols[0]))
    return std::nullopt;
  std::optional<Polynomial> slope =
      value.coefficientOf(counter).dividedBy({size, {}});
  if (!slope)
    return std::nullopt;
  return value.substitute(counter, 0) +
         *slope * (Polynomial::of(groups.getLhs()) - size);
}

/// A lower bound of `value` given that it is least where `symbol` is least, or
/// where it is most.
std::optional<Polynomial> Bounds::eliminateExtreme(const Polynomial &value,
                                                   Value symbol, bool isLeast) {
  Operation *op = symbol.getDefiningOp();
  auto at = [&](const std::optional<Polynomial> &end) {
    return end ? lower(value.substitute(symbol, *end)) : std::nullopt;
  };
  if (std::optional<Polynomial> last = inLastGroup(value, symbol, nest);
      last && !isLeast)
    return lower(*last);
  if (!isWideExtreme(symbol))
    return at(endOf(symbol, isLeast));
  std::optional<Polynomial> lhs = at(Polynomial::of(op->getOperand(0)));
  std::optional<Polynomial> rhs = at(Polynomial::of(op->getOperand(1)));
  // Each operand alone bounds a maximum from below; a minimum needs both.
  return combine(lhs, rhs, isa<arith::MaxSIOp>(op) == isLeast);
}

std::optional<Polynomial> Bounds::endOf(Value symbol, bool isLeast) {
  if (Loop loop = Loop::withCounter(symbol)) {
    std::optional<Polynomial> end = isLeast ? loop.lower() : loop.upper();
    return end && !isLeast ? *end - 1 : end;
  }
  if (carriedBehind(symbol) && bitsOf(symbol.getType()) == 64)
    if (std::optional<Polynomial> end = endOfCursor(symbol, isLeast))
      return end;
  Operation *op = symbol.getDefiningOp();
  if (isWideExtreme(symbol)) {
    std::optional<Polynomial> end = eliminateExtreme(
        Polynomial::symbol(symbol) * (isLeast ? 1 : -1), symbol, isLeast);
    return end && !isLeast ? *end * -1 : end;
  }
  // A range as wide as a C type's would only give a guard that always fails.
  constexpr unsigned widestTable = 21, widestSureTable = 15;
  Ranges ranges;
  bool isTable = ranges.fits(symbol, widestTable, /*isSigned=*/true);
  if (isa_and_present<arith::DivSIOp, arith::ShRSIOp, arith::DivUIOp,
                      arith::ShRUIOp>(op) &&
      (!isTable || bitsOf(symbol.getType()) == 64))
    if (std::optional<Polynomial> end = endOfQuotient(op, isLeast))
      return end;
  if (!isTable)
    return endOfIndex(symbol, isLeast);
  loose |= !ranges.fits(symbol, widestSureTable, /*isSigned=*/true) &&
           isa_and_present<AccessOpInterface, arith::ShRSIOp, arith::ShRUIOp,
                           arith::FPToSIOp, arith::FPToUIOp, arith::TruncIOp>(
               withoutExtension(symbol).getDefiningOp());
  return isLeast ? ranges.min(symbol) : ranges.max(symbol);
}

std::optional<Polynomial> Bounds::endOfQuotient(Operation *op, bool isLeast) {
  Value by = op->getOperand(1);
  if (nest.defines(by))
    return std::nullopt;
  unsigned bits = bitsOf(by.getType());
  bool isShift = isa<arith::ShRSIOp, arith::ShRUIOp>(op);
  ExactReader reader;
  Polynomial dividend = bits == 64 ? Polynomial::of(op->getOperand(0))
                                   : reader.read(op->getOperand(0));
  Value divisor = builder.resize(by, 64);
  if (isa<arith::DivUIOp, arith::ShRUIOp>(op))
    reader.provisos.push_back(dividend);
  if (!isShift)
    reader.provisos.push_back(Polynomial::of(divisor) - 1);
  std::optional<Polynomial> end = side(dividend, isLeast);
  if (!end || !provide(reader.provisos))
    return std::nullopt;
  Value built = end->build(builder);
  return Polynomial::of(
      isShift ? builder.createOrFold<arith::ShRSIOp>(
                    built, builder.both(divisor, builder.i64(63)))
              : builder.div(built, builder.max(divisor, builder.i64(1))));
}

std::optional<Polynomial> Bounds::endOfCursor(Value symbol, bool isLeast) {
  Value carried = carriedBehind(symbol);
  Loop loop = Loop::carrying(carried);
  std::optional<std::pair<int64_t, int64_t>> growth = growthOf(carried);
  if (!growth || (symbol != carried && nest.defines(loop.initOf(carried))))
    return std::nullopt;
  bool isSigned = !symbol.getDefiningOp<arith::ExtUIOp>();
  Polynomial end =
      Polynomial::of(builder.resize(loop.initOf(carried), 64, isSigned));
  Polynomial counter = Polynomial::symbol(loop.counter());
  if (symbol != carried) {
    // The narrow variable must not wrap on the way.
    unsigned bits = bitsOf(carried.getType());
    Polynomial least = isSigned ? llvm::minIntN(bits) : 0;
    Polynomial most = isSigned ? llvm::maxIntN(bits)
                               : static_cast<int64_t>(llvm::maxUIntN(bits));
    for (const Polynomial &slack : {end + counter * growth->first - least,
                                    most - end - counter * growth->second}) {
      std::optional<Polynomial> proviso = lower(slack);
      if (!proviso)
        return std::nullopt;
      provisos.push_back(*proviso);
    }
  }
  return end + counter * (isLeast ? growth->first : growth->second);
}

} // namespace weft
