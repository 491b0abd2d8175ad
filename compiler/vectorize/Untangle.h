// The rewrites that find independent iterations inside a dependent loop.
#pragma once

#include "compiler/vectorize/Rewrites.h"

namespace weft {

/// Takes a few iterations at a time, and gives their statements and the
/// rectangles within their triangles loops of their own.
llvm::SmallVector<Loop> distributed(Candidate &, Loop, const Setting &);

/// Runs a recurrence over rows and columns along its diagonals.
llvm::SmallVector<Loop> inWavefronts(Candidate &, Loop, const Setting &);

/// Takes blocks of rows through several steps of a stencil at a time.
llvm::SmallVector<Loop> inTimeTiles(Candidate &, Loop, const Setting &);

/// Cuts a loop at the iteration that stores an element which all others read.
llvm::SmallVector<Loop> atCrossing(Candidate &, Loop, const Setting &);

} // namespace weft
