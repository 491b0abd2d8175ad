// The one cost model. It prices IR, scalar or vector, so what it prices for a
// plan is the very code that the plan emits.
#pragma once

#include "backend/Target.h"
#include "compiler/analysis/Loop.h"

namespace weft {

/// For a filter's taps, as `k` in `x[i + k]`.
constexpr double windowTrips = 12;

/// On an operation that stands in for others, a float: their price.
constexpr llvm::StringLiteral priceAttr = "weft.price";

/// Marks each loop with the iterations that it is expected to run.
void estimateTrips(mlir::Operation *kernel);

/// Whether `loop` runs only the few iterations that an unrolled loop before it
/// leaves over.
bool isRemainder(Loop loop);
/// How often the body of `loop` is expected to run in one call.
double expectedRuns(Loop loop);

/// Expected cycles for one call.
double priceKernel(mlir::Operation *kernel, const Target &target);
/// For all iterations.
double priceLoop(Loop loop, const Target &target);
/// For one that has no regions, as if nothing overlapped with it.
double priceOperation(mlir::Operation *op, const Target &target);
/// For one iteration.
double priceOnce(Loop loop, const Target &target);
/// The same if the loops inside are so short that a core overlaps their chains.
double priceOverlapped(Loop loop, const Target &target);
/// By how many cycles an iteration's accesses outlast its arithmetic.
double memoryExcess(Loop loop, const Target &target);
/// For one pass through a loop or branch in a short run. Its branches have been
/// learnt, its chains overlap with other work, and its slow paths are taken.
double priceShortRun(mlir::Operation *op, const Target &target);

} // namespace weft
