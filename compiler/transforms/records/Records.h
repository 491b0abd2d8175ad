// Reads the fields of a record together, so that lanes can share the loads.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// In a flat loop over an array of records, reads all fields in words of one
/// size and under no condition. Where records are gathered, reads neighbouring
/// fields in pairs.
void joinFields(Loop loop);

/// Keeps LLVM from knowing where the objects end that `joinFields` reads past.
void hideObjects(mlir::Operation *kernel);

} // namespace weft
