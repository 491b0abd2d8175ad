// Moves the test for short runs from a kernel to its host.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace weft {

/// Takes from `kernel` the guards that need only its arguments, and returns a
/// module with a function that tests them; null if there are none. It takes
/// those for speed alone unless `takesAll`, which suits a kernel of one
/// variant: if that cannot decline, the host need keep nothing across the call.
mlir::OwningOpRef<mlir::ModuleOp> splitOffWorthTest(mlir::Operation *kernel,
                                                    bool takesAll);

} // namespace weft
