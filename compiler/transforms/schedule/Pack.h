// Copies a strip of a matrix that is read many times into a buffer where its
// rows lie side by side, aligned, whatever its layout was.
#pragma once

#include "compiler/transforms/schedule/Conflicts.h"
#include "compiler/transforms/schedule/Extent.h"

namespace weft {

/// What a load reads as `columns` and the loop around it go on, and reads again
/// in each iteration of a loop that reuses it.
class Panel {
public:
  /// `columns` has the reuser as its outer loop, and lies inside or around it.
  /// Empty unless the source is certain to read the whole panel.
  static std::optional<Panel> of(const Reference &load, const Extent &columns);

  /// Makes the stores that can change the panel change its copy too. False if
  /// one cannot be placed. Different columns must be independent.
  bool follow(const Conflicts &conflicts);

  /// How many there are, outside both loops.
  Polynomial rows() const;
  const Reference &source() const { return load; }
  bool isTransposed() const { return across != load.bytes; }

  struct Strip {
    /// The position of the first column, and how many there are.
    mlir::Value first, length;
    /// The number of the current column within the strip.
    mlir::Value column;
    /// Columns in a row of the buffer.
    int64_t width = 0;
  };
  /// Builds the loops that copy a strip, and returns the outer one. The load
  /// then reads `buffer`.
  Loop pack(Builder &builder, const Strip &strip, mlir::Value buffer) const;

private:
  Reference load;
  Extent columns, depth;
  /// The address at column 0 of the first row, and its steps.
  Polynomial corner, across, down;
  /// The stores that it follows, each with its row.
  llvm::SmallVector<std::pair<mlir::Operation *, Polynomial>, 0> stores;
};

} // namespace weft
