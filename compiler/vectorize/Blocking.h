// The rewrites that turn a nest into register tiles and packed panels.
#pragma once

#include "compiler/vectorize/Candidate.h"

namespace weft {

/// Puts a loop that accumulates into memory, or that walks along rows, inside
/// the one that it held.
llvm::SmallVector<Loop> sinkLoop(Candidate &candidate, Loop loop,
                                 const Target &target);

/// Runs several iterations at once where they read the same elements.
llvm::SmallVector<Loop> jamRows(Candidate &candidate, Loop loop,
                                const Target &target);

/// For a product of matrices: packs a strip of one, and jams rows of the other.
llvm::SmallVector<Loop> blockProduct(Candidate &candidate, Loop loop,
                                     const Target &target);

/// Packs a strip of rows that an inner loop reads again and again.
llvm::SmallVector<Loop> packRows(Candidate &candidate, Loop loop,
                                 const Target &target);

constexpr llvm::StringLiteral sunkAttr = "weft.sunk";
constexpr llvm::StringLiteral blockedAttr = "weft.blocked";

} // namespace weft
