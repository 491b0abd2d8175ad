// Lets the loads of a stencil's row share their cache lines.
#pragma once

#include "backend/Target.h"

namespace weft {

/// Where a vector fills a cache line, an unaligned load takes two. Neighbouring
/// loads are then cut from one, for as long as that speeds a loop up.
void shareLoads(mlir::Operation *kernel, const Target &target);

} // namespace weft
