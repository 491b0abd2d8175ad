// Moves the test for short runs from a kernel to its host.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace weft {

/// Takes from `kernel` the guards for speed that need only its arguments, and
/// returns a module with a function that tests them; null if there are none.
mlir::OwningOpRef<mlir::ModuleOp> splitOffWorthTest(mlir::Operation *kernel);

} // namespace weft
