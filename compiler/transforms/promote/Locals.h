// Builds SSA form: local variables become values.
#pragma once

#include "mlir/IR/Operation.h"

namespace weft {

/// Replaces each `weft.alloca` that is only read and written at constant
/// offsets. Returns whether there was one.
bool promoteLocals(mlir::Operation *kernel);

} // namespace weft
