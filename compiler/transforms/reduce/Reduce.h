// Restates integer recurrences in ways that cost lanes less.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// In a flat loop, makes sums of running sums plain ones, and carries extremes
/// of narrow data in the data's width. It looks for a last match from the end.
void simplifyReductions(Loop loop);

/// If `carried` only keeps something that is read under the condition of its
/// update, the loop keeps the iteration instead, and it is read afterwards.
void deferLoads(Loop loop, mlir::Value carried);

/// In a flat loop, restates each state that is 0 or 1 as a bit that an
/// iteration sets, clears, keeps or flips, which is a scan.
void carryFlagsAsBits(Loop loop);

/// Combines the integer lanes of a vector after the loops around it, not inside
/// them.
void sinkHorizontalSums(mlir::Operation *kernel);

} // namespace weft
