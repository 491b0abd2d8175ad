// Bounds the probes and the results of binary searches.
#include "compiler/transforms/guards/Bounds.h"

#include "compiler/analysis/Exact.h"

using namespace mlir;

namespace weft {

/// Where the low and the high end start, if the search can be relied on.
std::optional<std::pair<Polynomial, Polynomial>>
Bounds::startOf(const Bisection &search) {
  Loop loop = Loop::carrying(search.low);
  ExactReader reader;
  Polynomial low = reader.read(loop.initOf(search.low));
  Polynomial high = reader.read(loop.initOf(search.high));
  reader.provisos.append({low, high, high - low, Bisection::longest - high});
  if (!provide(reader.provisos))
    return std::nullopt;
  return std::pair(low, high);
}

std::optional<Polynomial> Bounds::lowerOfSearchEnd(Value value, int64_t sign) {
  if (Loop loop{value.getDefiningOp()})
    value = loop.carried()[cast<OpResult>(value).getResultNumber()];
  std::optional<Bisection> search = Bisection::of(Loop::carrying(value));
  if (!search || (value != search->low && value != search->high))
    return std::nullopt;
  auto start = startOf(*search);
  if (!start)
    return std::nullopt;
  auto [low, high] = *start;
  if (value == search->low)
    return lower(
        sign > 0
            ? low
            : std::min<int64_t>(search->belowHigh - search->lowStep, 0) - high);
  return lower(
      sign > 0 ? low + std::min<int64_t>(search->aboveLow - search->highStep, 0)
               : high * -1);
}

/// No more than `value`, with a search's middle replaced by one of its ends.
std::optional<Polynomial> Bounds::withoutMiddle(Polynomial value) {
  for (Value symbol : value.symbols()) {
    Operation *op = withoutExtension(symbol).getDefiningOp();
    std::optional<int64_t> slope = value.coefficientOf(symbol).asConstant();
    if (!slope || !nest.defines(symbol) ||
        !isa_and_present<arith::DivSIOp, arith::DivUIOp, arith::ShRSIOp,
                         arith::ShRUIOp>(op))
      continue;
    std::optional<Bisection> search = Bisection::of(Loop::around(op));
    if (!search || search->half != op->getResult(0) || !startOf(*search))
      continue;
    // Beside the middle, neither end is negative.
    for (Value other : value.symbols())
      if (withoutExtension(other) == search->low)
        value = value.substitute(other, Polynomial::symbol(search->low));
    Polynomial middle =
        *slope > 0 ? Polynomial::symbol(search->low) + search->aboveLow
                   : Polynomial::symbol(search->high) - search->belowHigh;
    return value.substitute(symbol, middle - search->base);
  }
  return std::nullopt;
}

} // namespace weft
