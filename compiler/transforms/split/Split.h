// Index-set splitting: takes a loop's borders away from its interior.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

struct Pieces {
  /// `loop` itself comes first. The clamps and conditions of `interior` are
  /// decided, and fold when it is simplified.
  Loop left, interior, right;
};

/// Empty if `loop` has no test that comes out one way in all but its first and
/// last few iterations.
std::optional<Pieces> splitBorders(Loop loop);

/// Where an index wraps around again and again, as in a ring buffer, or stays
/// for a group of iterations, makes `loop` run one period. Returns the new loop
/// around it, or null.
Loop splitPeriods(Loop loop);

} // namespace weft
