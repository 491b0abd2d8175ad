// Recovers the rows and columns behind flat addresses such as `a[i*ld + j]`.
#include "compiler/analysis/Shape.h"

#include "compiler/analysis/Loop.h"

#include <numeric>

using namespace mlir;

namespace weft {

using Term = Polynomial::Term;

static bool isCounter(Value value) {
  return static_cast<bool>(Loop::withCounter(value));
}

/// A constant stride of fewer elements than this is taken for interleaved data
/// or an unrolled loop, not for a row.
constexpr int64_t shortestRow = 17;

Shape::Shape(ArrayRef<const Reference *> references) {
  // Each stride, with the depth of the deepest loop that takes it.
  SmallVector<std::pair<Term, size_t>> found;
  for (const Reference *reference : references)
    for (Term stride : reference->address.terms()) {
      if (llvm::count_if(stride.factors, isCounter) != 1)
        continue;
      auto *counter = llvm::find_if(stride.factors, isCounter);
      size_t depth =
          Loop::nestAround(Loop::withCounter(*counter).operation()).size();
      stride.factors.erase(counter);
      if (stride.coefficient == INT64_MIN)
        continue;
      stride.coefficient = std::abs(stride.coefficient);
      int64_t size = llvm::divideCeil(bitsOf(reference->access.element), 8);
      if (stride.factors.empty() && stride.coefficient < shortestRow * size)
        continue;
      auto *like = llvm::find_if(found, [&](const auto &other) {
        const Term &term = other.first;
        return std::ranges::is_permutation(term.factors, stride.factors) &&
               (!term.factors.empty() ||
                std::max(term.coefficient, stride.coefficient) /
                        std::min(term.coefficient, stride.coefficient) <
                    3);
      });
      if (like == found.end())
        found.emplace_back(stride, depth);
      else if (!stride.factors.empty())
        like->first.coefficient =
            std::gcd(like->first.coefficient, stride.coefficient);
      else
        like->first.coefficient =
            std::min(like->first.coefficient, stride.coefficient);
    }
  auto rank = [](const std::pair<Term, size_t> &entry) {
    const Term &term = entry.first;
    return std::pair(term.factors.size(),
                     term.factors.empty()
                         ? term.coefficient
                         : -static_cast<int64_t>(entry.second));
  };
  llvm::stable_sort(found, [&](const auto &lhs, const auto &rhs) {
    return rank(lhs) > rank(rhs);
  });
  llvm::append_range(steps, llvm::make_first_range(found));
  steps.push_back({1, {}});
}

SmallVector<Polynomial> Shape::split(const Polynomial &offset) const {
  SmallVector<Polynomial> subscripts(steps.size());
  for (Term term : offset.terms())
    for (auto [stride, subscript] : zip(steps, subscripts)) {
      // The nearest whole number of rows goes here, and the rest further in.
      Term whole = term;
      int64_t rest = term.coefficient % stride.coefficient;
      if (std::abs(rest) > stride.coefficient / 2)
        rest -= rest < 0 ? -stride.coefficient : stride.coefficient;
      whole.coefficient -= rest;
      if (std::optional<Polynomial> rows =
              Polynomial(whole).dividedBy(stride)) {
        subscript = subscript + *rows;
        term.coefficient = rest;
      }
    }
  return subscripts;
}

} // namespace weft
