// The rewrites that put a nest's loops in order, and make register tiles.
#pragma once

#include "compiler/transforms/schedule/Jam.h"
#include "compiler/vectorize/Rewrites.h"

namespace weft {

/// Orders a perfect nest so that the loops that accumulate are innermost, and
/// the one that walks along the results is just outside them.
llvm::SmallVector<Loop> permuted(Candidate &, Loop, const Setting &);

/// Puts a loop that accumulates into memory, or that walks along rows, inside
/// the one that it held.
llvm::SmallVector<Loop> sinkLoop(Candidate &, Loop, const Setting &);

/// Runs several iterations at once where they touch the same elements.
llvm::SmallVector<Loop> jamRows(Candidate &, Loop, const Setting &);

/// Runs several rows of a stencil at once, which read some of the same rows.
llvm::SmallVector<Loop> jamStencil(Candidate &, Loop, const Setting &);

constexpr llvm::StringLiteral sunkAttr = "weft.sunk";
constexpr llvm::StringLiteral distributedAttr = "weft.distributed";
constexpr llvm::StringLiteral blockedAttr = "weft.blocked";

// The rest serves the other rewrites of nests too.

/// Registers of sums, rows by vectors, that leave room for the operands.
struct Tile {
  int64_t rows, vectors;

  static Tile of(const Target &target) {
    return target.vectorUnit().registers >= 32 ? Tile{4, 4} : Tile{6, 2};
  }
};

/// How many of the widest elements that `loop` touches fill a register.
int64_t lanesFor(Loop loop, const Target &target);
/// It is not known to be short enough to unroll.
bool isLong(Loop loop);
/// Whether `loop` keeps storing to elements that `inner` tells apart.
bool accumulates(Loop loop, Loop inner);
/// Returns the new outer loop; null, with the candidate spoilt, if that turns
/// out to be dependent.
Loop sinkAccumulation(Loop loop);
/// Marks all loops in `loop` as being in their final order.
void forbidMore(Loop loop);
/// Returns the loop over groups of iterations; `loop` keeps the rest.
Loop jam(Candidate &candidate, Loop loop, Jam how);

} // namespace weft
