// The rewrites that make a loop's accesses contiguous.
#pragma once

#include "compiler/vectorize/Candidate.h"

namespace weft {

llvm::SmallVector<Loop> collapsed(Candidate &, Loop, const Target &);
llvm::SmallVector<Loop> byStride(Candidate &, Loop, const Target &);
llvm::SmallVector<Loop> withoutBorders(Candidate &, Loop, const Target &);
llvm::SmallVector<Loop> unswitched(Candidate &, Loop, const Target &);
llvm::SmallVector<Loop> rerolled(Candidate &, Loop, const Target &);
llvm::SmallVector<Loop> byPeriod(Candidate &, Loop, const Target &);

llvm::SmallVector<Loop> unrolledByPeriod(Candidate &, Loop, const Target &);

} // namespace weft
