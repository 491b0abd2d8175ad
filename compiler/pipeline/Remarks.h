// Puts what the planner did, or could not do, into words.
#pragma once

#include "compiler/pipeline/Pipeline.h"
#include "compiler/vectorize/Planner.h"

namespace weft {

/// One remark for each of the source's `loops`, of which a kernel was made.
std::vector<LoopRemark> describeKernel(llvm::ArrayRef<mlir::Location> loops,
                                       const Outcome &outcome);

/// The remark for the outermost loop of a region that is no kernel.
LoopRemark describeFailure(mlir::Location loop, const Outcome &outcome);

} // namespace weft
