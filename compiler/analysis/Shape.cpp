// Recovers the rows and columns behind flat addresses such as `a[i*ld + j]`.
#include "compiler/analysis/Shape.h"

#include "compiler/analysis/Loop.h"

#include <numeric>

using namespace mlir;

namespace weft {
namespace {

using Term = Polynomial::Term;

/// A constant stride of fewer elements than this is taken for interleaved data
/// or an unrolled loop, not for a row.
constexpr int64_t shortestRow = 17;

bool isCounter(Value value) {
  return static_cast<bool>(Loop::withCounter(value));
}

/// The first of the terms with the most factors.
Term leadOf(const Polynomial &value) {
  return *llvm::max_element(value.terms(),
                            [](const Term &lhs, const Term &rhs) {
                              return lhs.factors.size() < rhs.factors.size();
                            });
}

struct Stride {
  Polynomial bytes;
  /// Of the first loop that was seen to take it; the deepest for a stride that
  /// is just one run of elements, such as a head within a wider row.
  size_t depth;
};

/// Collects strides. A counter's coefficient such as `w + 1` is either one
/// padded row, or a row and a column at once as along a diagonal.
class StrideReader {
public:
  explicit StrideReader(bool readsPadding) : readsPadding(readsPadding) {}

  /// False if the references do not agree on their padding.
  bool read(ArrayRef<const Reference *> references) {
    for (const Reference *reference : references)
      for (Value symbol : reference->address.symbols())
        if (Loop loop = Loop::withCounter(symbol))
          if (!read(*reference, loop))
            return false;
    return true;
  }

  SmallVector<Stride> found;

private:
  bool read(const Reference &reference, Loop loop) {
    Polynomial step = reference.address.coefficientOf(loop.counter());
    step = step - step.termsWith(isCounter);
    if (auto size = loop->getAttrOfType<IntegerAttr>(stripsAttr))
      step = step.dividedBy({size.getInt(), {}}).value_or(step);
    if (readsPadding && step.terms().size() > 1)
      return !boundsAnother(loop, reference) && add(step, reference, loop);
    return llvm::all_of(step.terms(), [&](const Term &term) {
      return add(Polynomial(term), reference, loop);
    });
  }

  /// A loop that starts at another's counter moves along a diagonal.
  static bool boundsAnother(Loop loop, const Reference &reference) {
    return reference.address.mentions([&](Value symbol) {
      Loop other = Loop::withCounter(symbol);
      return other && other.upper().value_or(0).mentions(loop.counter());
    });
  }

  bool add(Polynomial step, const Reference &reference, Loop loop) {
    if (leadOf(step).coefficient < 0)
      step = step * -1;
    Term lead = leadOf(step);
    int64_t size = llvm::divideCeil(bitsOf(reference.access.element), 8);
    if (lead.coefficient < (lead.factors.empty() ? shortestRow * size : 1))
      return true;
    for (Stride &stride : found) {
      Term other = leadOf(stride.bytes);
      auto [least, most] = std::minmax(other.coefficient, lead.coefficient);
      if (!std::ranges::is_permutation(other.factors, lead.factors) ||
          (lead.factors.empty() && most / least >= 3))
        continue;
      if (lead.factors.empty()) {
        stride.bytes = least;
        return true;
      }
      std::optional<Polynomial> common =
          step.dividedBy({lead.coefficient / std::gcd(least, most), {}});
      if (!common ||
          step * other.coefficient != stride.bytes * lead.coefficient)
        return false;
      stride.bytes = *common;
      return true;
    }
    bool isOneRun = reference.address.mentions([&](Value symbol) {
      Loop run = Loop::withCounter(symbol);
      return run && reference.address.coefficientOf(symbol) == size &&
             run.upper().value_or(0) * size == step;
    });
    found.push_back({step, isOneRun
                               ? INT32_MAX
                               : Loop::nestAround(loop.operation()).size()});
    return true;
  }

  bool readsPadding;
};

} // namespace

Shape::Shape(ArrayRef<const Reference *> references) {
  StrideReader reader(/*readsPadding=*/true);
  if (!reader.read(references)) {
    reader = StrideReader(/*readsPadding=*/false);
    reader.read(references);
  }
  auto rank = [](const Stride &stride) {
    Term lead = leadOf(stride.bytes);
    return std::pair(lead.factors.size(),
                     lead.factors.empty()
                         ? lead.coefficient
                         : -static_cast<int64_t>(stride.depth));
  };
  llvm::stable_sort(reader.found, [&](const Stride &lhs, const Stride &rhs) {
    return rank(lhs) > rank(rhs);
  });
  for (const Stride &stride : reader.found)
    steps.push_back(stride.bytes);
  steps.emplace_back(1);
}

SmallVector<Polynomial> Shape::split(Polynomial offset) const {
  SmallVector<Polynomial> subscripts;
  for (const Polynomial &stride : ArrayRef(steps).drop_back()) {
    Term lead = leadOf(stride);
    Polynomial rows;
    for (Term term : offset.terms()) {
      // The nearest whole number of rows goes here, and the rest further in.
      int64_t rest = term.coefficient % lead.coefficient;
      if (std::abs(rest) > lead.coefficient / 2)
        rest -= rest < 0 ? -lead.coefficient : lead.coefficient;
      term.coefficient -= rest;
      rows = rows + Polynomial(term).dividedBy(lead).value_or(0);
    }
    offset = offset - rows * stride;
    subscripts.push_back(rows);
  }
  subscripts.push_back(offset);
  return subscripts;
}

} // namespace weft
