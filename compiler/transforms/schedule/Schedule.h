// Reorders the iterations of a nest. These are mechanics: each says what must
// be true for it to keep the results, and `Conflicts` or `proveIndependent`
// shows that.
#pragma once

#include "compiler/transforms/schedule/Conflicts.h"
#include "compiler/transforms/schedule/Extent.h"

namespace weft {

/// It has no exit, and carries no value.
bool isPlain(Loop loop);

/// The counted loop that is all there is to `outer`, but for loads and
/// arithmetic before it.
Loop soleLoopIn(Loop outer);
/// `outer` and each such loop in the last, as long as they are plain.
llvm::SmallVector<Loop> perfectNest(Loop outer);
/// Whether the length of each loop is known outside those after it in `order`.
bool canPermute(llvm::ArrayRef<Loop> nest, llvm::ArrayRef<Loop> order);
/// Returns the new outer loop. Loads between the loops move to the innermost.
Loop permute(llvm::ArrayRef<Loop> nest, llvm::ArrayRef<Loop> order);

/// The second loop of a perfect nest, if the two can trade places.
Loop onlyInnerLoop(Loop outer);
/// Returns the new outer loop. Right if either of the two is independent when
/// it is the outer one.
Loop interchange(Loop outer);

/// Builds a loop over strips of `size` out of `trips` around `scope`.
struct Strips {
  Strips(Loop scope, mlir::Value trips, int64_t size);

  Loop loop;
  /// Of the current strip.
  mlir::Value first, length;
};
/// Makes `loop` run `size` iterations at a time, under a new loop over such
/// strips, which it returns.
Loop stripMine(Loop loop, int64_t size);

/// Rebuilds the lengths of the loops in `root` from their polynomials, so that
/// what cancels out is no longer an operand.
void cancelTrips(mlir::Operation *root);

/// Takes the loops in `root` out of the branches that only test whether they
/// run at all. What else those hold stays under the test.
void unprotect(mlir::Operation *root);

/// In a block without branches, reuses what was stored and makes all stores
/// last. No access may overlap an earlier store at a distance that is unknown.
void storeLast(mlir::Block &block);

/// Moves arithmetic up to its last operand, so that loaded values die early.
void computeEagerly(mlir::Block &block);

} // namespace weft
