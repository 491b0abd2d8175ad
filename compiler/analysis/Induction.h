// Carried values that move by a known amount in each iteration.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// A carried integer or pointer that, whenever the loop goes on, has grown by
/// a sum of values from outside the loop.
struct Induction {
  struct Addend {
    mlir::Value value;
    bool isSubtracted = false;
  };
  llvm::SmallVector<Addend, 2> step;
  bool isPointer = false;
  /// It never wraps as a signed number.
  bool isExact = true;

  static std::optional<Induction> of(mlir::Value carried);
};

/// The least and the most by which a carried integer or pointer grows in an
/// iteration, such as 0 and 1 for `k` in `if (p) k++`.
std::optional<std::pair<int64_t, int64_t>> growthOf(mlir::Value carried);

/// The carried value that `symbol` is or extends, if any.
mlir::Value carriedBehind(mlir::Value symbol);

} // namespace weft
