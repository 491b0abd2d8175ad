// Turns branches into selects and conditional accesses, and back.
#pragma once

#include "mlir/IR/Operation.h"

namespace weft {

/// Flattens every `scf.if` inside `root` that holds no loop.
void flatten(mlir::Operation *root);

/// Gives each `weft.load_if` and `weft.store_if` its branch again.
void unflatten(mlir::Operation *root);

/// In vector loops, skips masked stores and the work for them when no lane is
/// active, if that is enough work by the `cycles` of each operation.
void skipIdleStores(mlir::Operation *kernel,
                    llvm::function_ref<double(mlir::Operation *)> cycles);

} // namespace weft
