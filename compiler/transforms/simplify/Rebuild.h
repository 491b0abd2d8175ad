// Changes to the values that a loop or branch carries.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// Replaces `loop` by one that also carries values starting at `inits`. The
/// caller appends what they become to the terminator.
Loop addCarried(Loop loop, mlir::ValueRange inits);

/// Replaces an `scf.for` by a `weft.loop` whose exit is never taken.
Loop withExit(Loop counted);

/// Replaces an `scf.if` by one with an else block and more results. The caller
/// appends their values to both terminators.
mlir::Operation *addResults(mlir::Operation *branch, mlir::TypeRange types);

void appendYielded(mlir::Block &block, mlir::ValueRange values);

/// A copy of the pure computation of `value` inside `loop`, with the counter
/// replaced. Null if it depends on anything else that the loop defines.
mlir::Value valueInIteration(Builder &builder, mlir::Value value, Loop loop,
                             mlir::Value iteration);
bool isFunctionOfCounter(mlir::Value value, Loop loop);

} // namespace weft
