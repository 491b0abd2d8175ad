// Turns branches into selects and conditional accesses, and back.
#pragma once

#include "mlir/IR/Operation.h"

namespace weft {

/// Flattens every `scf.if` inside `root` that holds no loop.
void flatten(mlir::Operation *root);

/// Gives each `weft.load_if` and `weft.store_if` its branch again.
void unflatten(mlir::Operation *root);

} // namespace weft
