// The rewrites that work on strips of a matrix, copied side by side.
#pragma once

#include "compiler/vectorize/Rewrites.h"

namespace weft {

/// For a product of matrices: packs a strip of one, and jams rows of the other.
llvm::SmallVector<Loop> blockProduct(Candidate &, Loop, const Setting &);

/// Packs a strip of rows that an inner loop reads again and again.
llvm::SmallVector<Loop> packRows(Candidate &, Loop, const Setting &);

} // namespace weft
