// The clean-up that runs between all other steps.
#pragma once

#include "mlir/IR/Operation.h"

namespace weft {

/// Folds, removes dead and repeated work, and moves invariant work outward.
void simplify(mlir::Operation *kernel);

/// Removes the promises of no overflow, which speculation would turn into
/// poison.
void dropOverflowFlags(mlir::Operation *root);

} // namespace weft
