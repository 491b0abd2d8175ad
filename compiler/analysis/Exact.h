// Reads integers of any width as polynomials, and says when that is right.
#pragma once

#include "compiler/analysis/Polynomial.h"
#include "llvm/ADT/DenseMap.h"

namespace weft {

/// The narrower value that `value` extends, or else `value`.
mlir::Value withoutExtension(mlir::Value value);

/// A narrow symbol stands for its signed value.
class ExactReader {
public:
  /// The signed value of an integer, as long as no proviso is negative.
  Polynomial read(mlir::Value value);
  /// What is not negative if `test == holds`, on the same terms.
  llvm::SmallVector<Polynomial, 2> factsOf(mlir::arith::CmpIOp test,
                                           bool holds);

  /// They say that narrow arithmetic does not wrap around.
  llvm::SmallVector<Polynomial> provisos;

private:
  Polynomial congruent(mlir::Value value);
  Polynomial expand(mlir::Value value);

  llvm::DenseMap<mlir::Value, Polynomial> memo;
};

} // namespace weft
