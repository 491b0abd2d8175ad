// Time tiling: takes a block of rows through several steps of a stencil while
// it is in the cache.
#pragma once

#include "compiler/transforms/schedule/Conflicts.h"
#include "llvm/ADT/MapVector.h"

namespace weft {

/// A loop over steps, whose body sweeps over the rows of some grids.
class Sweeps {
public:
  /// Where buffers trade places after each step, the loop is replaced by one
  /// that makes a whole round of steps. Empty, and perhaps with the kernel
  /// spoilt, unless each statement is a sweep or sets an edge.
  static std::optional<Sweeps> of(Loop loop);

  /// Finds by how many rows each statement must trail the one before. False if
  /// no lag will do, or none is needed.
  bool findLag();

  /// For all grids together.
  mlir::Value buildRowBytes(Builder &builder) const;
  /// The rows that any statement reaches.
  mlir::Value height() const { return rows; }
  /// The rows by which one iteration of the loop trails the one before.
  int64_t stepLag() const {
    return lag * static_cast<int64_t>(statements.size());
  }

  /// Runs blocks of `size` rows through `depth` iterations at a time. Returns
  /// the two new loops around `steps`.
  llvm::SmallVector<Loop> tile(mlir::Value size, mlir::Value depth);

  Loop steps;

private:
  struct Statement {
    mlir::Operation *op;
    /// Whether the last round gets this far; null if it must.
    mlir::Value runs;
    /// A sweep's counter, or the row at which an edge is set.
    Polynomial row;
    bool isSweep = false;
  };

  bool takeRounds();
  bool findRows();
  Polynomial delayOf(const Statement &statement) const;

  llvm::SmallVector<Statement, 0> statements;
  /// For each grid, the bytes from a row to the next.
  llvm::MapVector<mlir::Value, Polynomial> strides;
  mlir::Value rows;
  int64_t lag = 0;
};

} // namespace weft
