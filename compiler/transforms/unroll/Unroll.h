// Unrolls counted loops.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// Replaces a loop with a constant trip count by its iterations.
void unrollFully(Loop loop);

/// Puts a loop of `factor` iterations at a time before `loop`, which keeps the
/// rest. Returns the new loop.
Loop unroll(Loop loop, int64_t factor);

/// After how many iterations a few signs or remainders repeat; 1 if none do.
int64_t periodOf(Loop loop);
/// `unroll`, with those remainders and the quotients beside them worked out.
Loop unrollPeriod(Loop loop, int64_t period);

/// Builds the loop over whole groups, and leaves the rest to `loop`. `group`
/// gets its first iteration, a product of the new counter.
Loop splitOff(
    Loop loop, int64_t factor,
    llvm::function_ref<Values(Builder &, mlir::Value, mlir::ValueRange)> group);

/// Makes `loop` run only its iterations from `first` on.
void skipIterations(Loop loop, mlir::Value first);

} // namespace weft
