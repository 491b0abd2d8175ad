// Reuses what was just stored or loaded, in scalar and vector code alike.
#pragma once

#include "mlir/IR/Operation.h"

namespace weft {

/// Replaces each load whose value is at hand, and removes each store that is
/// overwritten unread. Returns whether there was one.
bool forwardAccesses(mlir::Operation *kernel);

/// Passes what a vector loop stores to the next few iterations in registers.
void carryWindows(mlir::Operation *kernel);

} // namespace weft
