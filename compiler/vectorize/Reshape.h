// The rewrites that make a loop's accesses contiguous.
#pragma once

#include "compiler/vectorize/Rewrites.h"

namespace weft {

llvm::SmallVector<Loop> collapsed(Candidate &, Loop, const Setting &);
llvm::SmallVector<Loop> byStride(Candidate &, Loop, const Setting &);
llvm::SmallVector<Loop> withoutBorders(Candidate &, Loop, const Setting &);
llvm::SmallVector<Loop> unswitched(Candidate &, Loop, const Setting &);
llvm::SmallVector<Loop> rerolled(Candidate &, Loop, const Setting &);
llvm::SmallVector<Loop> byPeriod(Candidate &, Loop, const Setting &);

llvm::SmallVector<Loop> unrolledByPeriod(Candidate &, Loop, const Setting &);

} // namespace weft
