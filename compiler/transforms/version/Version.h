// Copies of a loop for particular values of what does not change in it.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// Runs a copy of `loop` where `condition` holds, and `loop` elsewhere. Returns
/// the copy.
Loop versionIf(Loop loop, mlir::Value condition);

/// The same, for when all of `subjects` equal `value`. The copy uses that fact.
Loop versionFor(Loop loop, mlir::ValueRange subjects, int64_t value);

/// Gives a copy of `loop` one outcome of an invariant condition in it, and
/// `loop` the other. Returns the copy; null if there is no such condition.
Loop unswitch(Loop loop);

/// Run-time strides of a nest, and the values that they often have.
struct Strides {
  Values subjects;
  llvm::SmallVector<int64_t> likely;

  /// Both are empty if no value is likely.
  static Strides of(Loop nest);
};

} // namespace weft
