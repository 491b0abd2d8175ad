// Keeps in registers what a loop would pass to itself through memory.
#pragma once

#include "mlir/IR/Operation.h"

namespace weft {

/// For `root` and the loops inside it, carries elements that stay put, as in
/// `*sum += x`, and those that the last iterations stored, as in `out[i - 1]`.
/// Loops are replaced by new ones with the same attributes.
void promoteMemory(mlir::Operation *root);

} // namespace weft
