// The rewrites that make a loop's accesses contiguous.
#pragma once

#include "compiler/vectorize/Candidate.h"

namespace weft {

llvm::SmallVector<Loop> withoutBorders(Candidate &candidate, Loop loop,
                                       const Target &);

} // namespace weft
