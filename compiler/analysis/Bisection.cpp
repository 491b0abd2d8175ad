// Matches the midpoint, the test that the ends are in order, and their updates.
#include "compiler/analysis/Bisection.h"

#include "compiler/analysis/Conditions.h"
#include "compiler/analysis/Exact.h"

using namespace mlir;

namespace weft {

static bool halves(Operation *op) {
  if (isa<arith::ShRSIOp, arith::ShRUIOp>(op))
    return constantOf(op->getOperand(1)) == 1;
  return isa<arith::DivSIOp, arith::DivUIOp>(op) &&
         constantOf(op->getOperand(1)) == 2;
}

/// How far past the middle, going `way`, `next` may put `end`: 0 or 1.
static std::optional<int64_t> stepOf(Value next, Value end, int64_t way,
                                     const Bisection &search,
                                     unsigned depth = 0) {
  constexpr unsigned maxDepth = 6;
  if (next == end)
    return 0;
  if (std::optional<Choice> choice = Choice::of(next);
      choice && depth < maxDepth) {
    auto lhs = stepOf(choice->ifTrue, end, way, search, depth + 1);
    auto rhs = stepOf(choice->ifFalse, end, way, search, depth + 1);
    return lhs && rhs ? std::max(lhs, rhs) : std::nullopt;
  }
  ExactReader reader;
  Polynomial step =
      (reader.read(next) - search.base - Polynomial::symbol(search.half)) * way;
  // Nothing may be cut to a narrower type on the way.
  constexpr int64_t widestSlack = int64_t{1} << 30;
  for (const Polynomial &proviso : reader.provisos)
    if (proviso.constantTerm() < widestSlack)
      return std::nullopt;
  return step == 0 || step == 1 ? step.asConstant() : std::nullopt;
}

/// Whether `value` is within `[least, most]` wherever the ends can be.
static bool staysWithin(const Polynomial &value, const Bisection &search,
                        int64_t least, int64_t most) {
  int64_t top = Bisection::longest, bottom = -search.highStep;
  int64_t crossed = search.lowStep + search.highStep;
  std::pair<int64_t, int64_t> corners[] = {
      {0, bottom}, {bottom + crossed, bottom}, {top + crossed, top}, {0, top}};
  return llvm::all_of(
             value.terms(),
             [](const Polynomial::Term &term) {
               return term.factors.empty() ||
                      (term.factors.size() == 1 &&
                       (term.coefficient == 1 || term.coefficient == -1));
             }) &&
         llvm::all_of(corners, [&](std::pair<int64_t, int64_t> corner) {
           std::optional<int64_t> at =
               value.substitute(search.low, corner.first)
                   .substitute(search.high, corner.second)
                   .asConstant();
           return at && *at >= least && *at <= most;
         });
}

/// The least that `high - low` is where the middle is computed.
static std::optional<int64_t> leastGap(const Bisection &search) {
  Polynomial gap =
      Polynomial::symbol(search.high) - Polynomial::symbol(search.low);
  Conditions given = Conditions::around(search.half.getDefiningOp());
  for (auto [condition, holds] : given.literals()) {
    auto test = condition.getDefiningOp<arith::CmpIOp>();
    if (!test)
      continue;
    ExactReader reader;
    auto facts = reader.factsOf(test, holds);
    if (facts.empty() ||
        !staysWithin(reader.read(test.getLhs()), search, INT32_MIN,
                     INT32_MAX) ||
        !staysWithin(reader.read(test.getRhs()), search, INT32_MIN,
                     INT32_MAX) ||
        !llvm::all_of(reader.provisos, [&](const Polynomial &proviso) {
          return staysWithin(proviso, search, 0, INT64_MAX);
        }))
      continue;
    if (int64_t least = (gap - facts[0]).asConstant().value_or(-1); least >= 0)
      return least;
  }
  return std::nullopt;
}

static std::optional<Bisection> match(Loop loop, Bisection search,
                                      const Polynomial &dividend) {
  Polynomial low = Polynomial::symbol(search.low),
             high = Polynomial::symbol(search.high);
  int64_t rounding = dividend.constantTerm();
  if (dividend - rounding == high - low)
    search.base = low;
  else if (dividend - rounding != high + low)
    return std::nullopt;
  auto up = stepOf(loop.nextOf(search.low), search.low, 1, search);
  auto down = stepOf(loop.nextOf(search.high), search.high, -1, search);
  if (rounding < 0 || rounding > 1 || !up || !down)
    return std::nullopt;
  search.lowStep = *up;
  search.highStep = *down;
  std::optional<int64_t> gap = leastGap(search);
  if (!gap)
    return std::nullopt;
  search.aboveLow = (*gap + rounding) / 2;
  search.belowHigh = (*gap + 1 - rounding) / 2;
  return search;
}

std::optional<Bisection> Bisection::of(Loop loop) {
  std::optional<Bisection> found;
  if (!loop || loop.carried().size() < 2)
    return found;
  loop.body().walk([&](Operation *op) {
    if (found || !halves(op) || bitsOf(op->getResult(0).getType()) < 32)
      return;
    ExactReader reader;
    Polynomial dividend = reader.read(op->getOperand(0));
    Values ends = dividend.symbols();
    // One pair of provisos is the dividend's own; more mean a conversion.
    if (ends.size() != 2 ||
        reader.provisos.size() >
            (bitsOf(op->getResult(0).getType()) < 64 ? 2 : 0) ||
        !llvm::all_of(ends, [&](Value end) {
          return Loop::carrying(end) == loop &&
                 end.getType() == op->getResult(0).getType();
        }))
      return;
    for (unsigned low : {0U, 1U})
      if (!found)
        found =
            match(loop, {ends[low], ends[1 - low], op->getResult(0)}, dividend);
  });
  return found;
}

} // namespace weft
