// Establishes, by analysis and guards, that a loop's iterations are
// independent.
#pragma once

#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Obstacle.h"

namespace weft {

/// On success the loop is marked `attr::independent`, which is about memory
/// alone, and its accesses carry what the guards showed about their arrays.
/// The caller answers for the `ignored` ones.
Refusal proveIndependent(Loop loop,
                         llvm::ArrayRef<mlir::Operation *> ignored = {});

/// The part of that which is about different roots: afterwards, two that may
/// still alias where one is written are equal or do not overlap.
Refusal separateArrays(Loop loop);

/// The first number for a set of guards that no `arrayAttr` in `root` has.
int64_t countProofs(mlir::Operation *root);

} // namespace weft
