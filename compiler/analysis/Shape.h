// Recovers the rows and columns behind flat addresses such as `a[i*ld + j]`.
#pragma once

#include "compiler/analysis/Reference.h"

namespace weft {

/// A guess at an array's dimensions. Splitting an address by it is exact, but
/// distinct subscripts mean distinct bytes only while each stays in its row.
class Shape {
public:
  /// Reads the strides from what multiplies the loop counters.
  explicit Shape(llvm::ArrayRef<const Reference *> references);

  /// In bytes, outermost first; the last is 1.
  llvm::ArrayRef<Polynomial::Term> strides() const { return steps; }
  /// One subscript for each stride.
  llvm::SmallVector<Polynomial> split(const Polynomial &offset) const;

private:
  llvm::SmallVector<Polynomial::Term> steps;
};

} // namespace weft
