// Does integer arithmetic in no more bits than it needs.
#pragma once

#include "mlir/IR/Operation.h"

namespace weft {

/// Works on scalars and vectors inside `root`, but leaves scalar i64, which
/// addresses are made of, alone.
void narrow(mlir::Operation *root);

/// Finds saturation, averages and the like, which keep lanes narrow.
void recognizeIdioms(mlir::Operation *root);

} // namespace weft
