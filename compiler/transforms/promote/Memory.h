// Keeps in registers what a loop would pass to itself through memory.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// For `root` and the loops inside it, carries elements that stay put, as in
/// `*sum += x`, and those that the last iterations stored, as in `out[i - 1]`.
/// The loops around it carry the former.
/// Loops are replaced by new ones with the same attributes.
void promoteMemory(mlir::Operation *root);
/// The same, but the loops around `root` stay the operations that they are.
void promoteInside(mlir::Operation *root);

/// Carries what the last iterations of a flat loop stored. Flattening may have
/// made one store of several.
void carryStores(Loop loop);

/// Guards that wider stores leave what a flat loop loads twice alone, and loads
/// it once.
void dropReloads(Loop loop);

} // namespace weft
