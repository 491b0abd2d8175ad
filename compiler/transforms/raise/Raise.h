// Turns the frontend's general loops and pointer arithmetic into counted loops
// whose addresses are polynomials in the counters.
#pragma once

#include "compiler/analysis/Obstacle.h"
#include "mlir/IR/Operation.h"

namespace weft {

/// What it has to assume becomes a guard.
Refusal raise(mlir::Operation *kernel);

} // namespace weft
