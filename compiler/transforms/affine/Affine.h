// Moves between the affine dialect and the one form that the planner rewrites.
#pragma once

#include "compiler/ir/Builder.h"

namespace weft {

/// Gives scalar accesses views with rows and columns, and makes every loop and
/// access affine that can be.
void raiseToAffine(mlir::Operation *kernel);

/// Turns each 1-D transfer into the explicit operation for it: an
/// `affine.vector_load` or store if it is unmasked, fixed-width and affine.
void legalizeTransfers(mlir::Operation *kernel);

/// Builds the `vector` operation, masked or not, that does what a transfer
/// does.
mlir::Operation *buildExplicitAccess(Builder &builder,
                                     mlir::Operation *transfer);

/// Makes each loop count from 0 by 1 in i64, as an `scf.for` or `weft.loop`,
/// and each scalar access use an address.
void normalize(mlir::Operation *kernel);

} // namespace weft
