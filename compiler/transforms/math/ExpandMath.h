// Replaces libm's functions of vectors by inline arithmetic.
#pragma once

namespace mlir {
class Operation;
} // namespace mlir

namespace weft {

struct VectorUnit;

/// Expands each transcendental `math` operation under `root` that works on a
/// 1-D vector of f32 or f64, to within 4 ULP. Infinities, NaN and the sign of
/// zero come out as libm's do, unless the operation's own flags waive them. No
/// value in a lane traps.
///
///   %y = math.exp %x : vector<16xf32>
/// becomes a range reduction, a polynomial and a scaling. Rare arguments of
/// `pow`, `sin` and a few others go to libm, in an `scf.if` that has the
/// attribute "weft.unlikely". Constants, unused and repeated work are left for
/// canonicalization and CSE.
void expandMath(mlir::Operation *root, const VectorUnit &unit);

} // namespace weft
