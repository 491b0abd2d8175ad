// Recognizes binary searches, whose probes stay between their first ends.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// All of this holds if the ends start with `0 <= low <= high <= longest`.
/// Then `low` never falls, and `high` never rises.
struct Bisection {
  static constexpr int64_t longest = int64_t{1} << 29;

  /// The carried ends.
  mlir::Value low, high;
  /// The middle is `base + half`, where `half` is a quotient by 2.
  mlir::Value half;
  Polynomial base;
  /// The middle is at least so far from each end.
  int64_t aboveLow = 0, belowHigh = 0;
  /// Each end moves at most so far past the middle.
  int64_t lowStep = 0, highStep = 0;

  static std::optional<Bisection> of(Loop loop);
};

} // namespace weft
