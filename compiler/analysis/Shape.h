// Recovers the rows and columns behind flat addresses such as `a[i*ld + j]`.
#pragma once

#include "compiler/analysis/Reference.h"

namespace weft {

/// On a loop, an integer: each iteration stands for so many of another loop, so
/// its strides are that many times an array's.
constexpr llvm::StringLiteral stripsAttr = "weft.strips";

/// A guess at an array's dimensions. Splitting an address by it is exact, but
/// distinct subscripts mean distinct bytes only while each stays in its row.
class Shape {
public:
  /// Reads the strides from what multiplies the loop counters.
  explicit Shape(llvm::ArrayRef<const Reference *> references);

  /// In bytes, outermost first; the last is 1.
  llvm::ArrayRef<Polynomial> strides() const { return steps; }
  /// One subscript for each stride.
  llvm::SmallVector<Polynomial> split(Polynomial offset) const;

private:
  llvm::SmallVector<Polynomial> steps;
};

} // namespace weft
