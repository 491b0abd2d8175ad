// Guesses how a test on a loop's counter comes out in a long run. A wrong guess
// costs time only: the borders then do the work.
#pragma once

#include "compiler/analysis/Loop.h"
#include "llvm/ADT/DenseSet.h"

namespace weft {

/// What the trip count grows with is taken to be large, and so is a value that
/// the counter is compared with. All else is taken to be small.
class Guess {
public:
  explicit Guess(Loop loop);

  /// Whether `lhs < rhs` away from the borders. Empty if the answer might
  /// change anywhere, as for `i < middle`, unless `mustDecide`.
  std::optional<bool> isLess(const Polynomial &lhs, const Polynomial &rhs,
                             bool mustDecide) const;
  /// `dividend / divisor` away from the borders.
  std::optional<int64_t> quotient(const Polynomial &dividend,
                                  const Polynomial &divisor) const;

private:
  void markLarge(mlir::Value value);
  bool isKnown(mlir::Value symbol) const;
  /// Its value after that share of the iterations.
  double at(const Polynomial &value, double share) const;
  double sideAt(const Polynomial &side, double share) const;

  Loop loop;
  Polynomial trips;
  /// The second holds the inner loops' counters, and what bounds them.
  llvm::DenseSet<mlir::Value> large, window;
};

} // namespace weft
