// The least and the most that an expression can be anywhere in a nest, as an
// expression that can be computed before the nest.
#pragma once

#include "compiler/analysis/Bisection.h"
#include "compiler/analysis/Conditions.h"
#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Ranges.h"

namespace weft {

class Bounds {
public:
  /// Pure helper operations are put before `nest`.
  explicit Bounds(Loop nest) : nest(nest), builder(nest.operation()) {}

  std::optional<Polynomial> lower(const Polynomial &value);
  std::optional<Polynomial> upper(const Polynomial &value) {
    std::optional<Polynomial> bound = lower(value * -1);
    return bound ? std::optional(*bound * -1) : std::nullopt;
  }
  /// The same, over the iterations in which `given` holds.
  std::optional<Polynomial> lower(const Polynomial &value,
                                  const Conditions &given);

  /// The bounds so far hold only if these are not negative.
  llvm::SmallVector<Polynomial> takeProvisos() {
    return std::exchange(provisos, {});
  }

  /// Whether one of them rests on no more than the width of some data, as
  /// for 16-bit indices. The array may well be much shorter than that.
  bool isLoose() const { return loose; }

private:
  std::optional<Polynomial> eliminate(const Polynomial &value);
  std::optional<Polynomial> eliminateExtreme(const Polynomial &value,
                                             mlir::Value symbol, bool isLeast);
  std::optional<Polynomial> endOf(mlir::Value symbol, bool isLeast);
  std::optional<Polynomial> endOfCursor(mlir::Value symbol, bool isLeast);
  std::optional<Polynomial> endOfQuotient(mlir::Operation *op, bool isLeast);
  std::optional<Polynomial> side(const Polynomial &value, bool isLeast) {
    return isLeast ? lower(value) : upper(value);
  }
  Polynomial extreme(const Polynomial &lhs, const Polynomial &rhs,
                     bool isLeast);
  bool isNonNegative(const Polynomial &value);

  std::optional<Polynomial> endOfIndex(mlir::Value symbol, bool isLeast);
  std::optional<Polynomial> lowerOfValue(mlir::Value value, int64_t sign,
                                         const Conditions &given);
  std::optional<Polynomial> lowerOfChoice(mlir::Value value, int64_t sign,
                                          const Conditions &given);
  std::optional<Polynomial> cancel(const Polynomial &value,
                                   const Polynomial &fact,
                                   llvm::ArrayRef<Polynomial> needs);
  std::optional<Polynomial> combine(const std::optional<Polynomial> &lhs,
                                    const std::optional<Polynomial> &rhs,
                                    bool isEitherEnough);
  std::optional<std::pair<Polynomial, Polynomial>>
  startOf(const Bisection &search);
  std::optional<Polynomial> lowerOfSearchEnd(mlir::Value value, int64_t sign);
  std::optional<Polynomial> withoutMiddle(Polynomial value);
  /// Adds provisos, unless one of them cannot be bounded.
  bool provide(llvm::ArrayRef<Polynomial> nonNegative);

  Loop nest;
  Builder builder;
  llvm::SmallVector<Polynomial> provisos;
  unsigned depth = 0, steps = 0;
  bool loose = false;
};

} // namespace weft
