// Makes the several stores that fill an array through one cursor a single step.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// `loop` is flat. Each cursor becomes a sum of counts.
void formAppends(Loop loop);

/// Turns each `weft.append` inside `root` into conditional stores.
void expandAppends(mlir::Operation *root);

} // namespace weft
