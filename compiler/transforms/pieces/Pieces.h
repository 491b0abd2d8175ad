// Cuts the vectors of a loop that carries a mask into registers.
#pragma once

#include "mlir/IR/Operation.h"

namespace weft {

/// LLVM would pack the masks of several registers into one to carry it, and
/// unpack it for each use.
void splitMaskedLoops(mlir::Operation *kernel, unsigned registerBits);

} // namespace weft
