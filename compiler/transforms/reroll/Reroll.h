// Turns work on runs of adjacent elements into one loop over elements.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// A quick test, which `loop` can pass while it still has branches.
bool mayReroll(Loop loop);

struct Rerolled {
  /// Null if the loop stays as it is.
  Loop loop = Loop();
  /// Its iterations for each of the old loop's.
  int64_t factor = 1;
};

/// Replaces a loop without branches that does the same to each of a few
/// adjacent elements.
Rerolled reroll(Loop loop);

/// Replaces a perfect nest whose rows follow each other without a gap. Returns
/// the new loop, then the nest if it stays for when a run-time stride leaves
/// gaps; none if it does not apply.
llvm::SmallVector<Loop> collapse(Loop nest);

} // namespace weft
