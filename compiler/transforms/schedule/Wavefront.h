// Runs the rows of a recurrence over two loops at once, each a little behind
// the one above it.
#pragma once

#include "compiler/transforms/schedule/Conflicts.h"

namespace weft {

/// Whether `inner` reads what its last iteration stored.
bool holdsRecurrence(Loop inner);

/// The loop that is all there is to `rows`, if it is as long in each row, and
/// carries only totals whose order does not matter.
Loop columnsOf(Loop rows);

/// By how many columns each row of such a nest must lag, for tiles
/// of `tile` columns to be independent.
std::optional<int64_t> findLag(Loop rows, int64_t tile,
                               const Conflicts &conflicts);

struct Wavefront {
  Loop steps;
  /// In each step, the independent rows with a whole tile, which is unrolled.
  Loop whole;
  /// The others, at the edges.
  Loop partial;
};
/// The inner loop must have no branches.
Wavefront skew(Loop rows, int64_t tile, int64_t lag);

} // namespace weft
