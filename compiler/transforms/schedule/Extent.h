// The iterations of a triangular loop, and the rectangle among them.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// Where an inner loop runs, as an outer one goes on. Every loop counts from 0,
/// so a start that moves, as in `j = i`, is read from the addresses. At most
/// one end moves, and by one for each iteration.
struct Extent {
  /// Empty if the inner loop's length depends on `outer` in any other way.
  static std::optional<Extent> of(Loop inner, Loop outer);

  bool isRagged() const { return growth != 0; }
  /// The inner loop's position: its counter plus `lower`.
  Polynomial position() const;
  /// `value` with the inner counter standing for the position.
  Polynomial byPosition(const Polynomial &value) const;
  /// `value` in the iteration of `outer` whose inner loop is longest.
  Polynomial atWidest(const Polynomial &value) const;
  Polynomial atNarrowest(const Polynomial &value) const;

  Loop inner, outer;
  Polynomial lower, upper;
  /// Of the length, from one iteration of `outer` to the next.
  int64_t growth = 0;
};

/// Whether `value` is the same in every iteration of `outer`, but for the
/// counters of inner loops.
bool isShared(mlir::Value value, Loop outer);

/// Makes `loop` run `trips` of its iterations from `first`.
void restrictTo(Loop loop, mlir::Value first, mlir::Value trips);
/// The same for a copy, with `inits` for its carried values.
Loop cloneRange(Builder &builder, Loop loop, mlir::Value first,
                mlir::Value trips, mlir::ValueRange inits);

struct Squared {
  /// What every iteration of the outer loop runs, and the triangle beside it.
  Loop common, border;
};
/// Replaces a ragged loop by two. The border takes `margin` more iterations
/// than it has to.
Squared squareOff(const Extent &extent, int64_t margin = 0);

/// Splits `loop` into the iterations before, at and after `point`, wherever
/// that lies.
llvm::SmallVector<Loop> splitAt(Loop loop, const Polynomial &point);

} // namespace weft
