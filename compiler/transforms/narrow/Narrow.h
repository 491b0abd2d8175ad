// Does integer arithmetic in no more bits than it needs.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// Works on scalars and vectors inside `root`, but leaves scalar i64, which
/// addresses are made of, alone.
void narrow(mlir::Operation *root);
void narrowVectors(mlir::Operation *root);

/// A part of `narrowVectors`. No other step narrows such a division.
void divideVectorsAsFloats(mlir::Operation *root);
bool dividesByVariable(mlir::Operation *op);

/// Finds saturation, averages and the like, which keep lanes narrow.
void recognizeIdioms(mlir::Operation *root);

/// The least and most that a parameter may be, by how it is used.
struct Smallness {
  std::pair<int64_t, int64_t> addend, other;
};

/// Guards that the `int` parameters of a flat loop's arithmetic are small, and
/// lets ranges see that. Returns whether there was one.
bool assumeSmallParameters(Loop loop, const Smallness &limits);

} // namespace weft
