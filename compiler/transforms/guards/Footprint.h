// The memory that an access may touch, and the indices that would reach it.
#pragma once

#include "compiler/analysis/Polynomial.h"

namespace weft {

/// The bytes from `begin` to before `end`, or any if `isKnown` does not hold.
struct Footprint {
  Polynomial begin, end;
  mlir::Value isKnown;
};

/// The part of an address that moves, as `scale` bytes times a signed `value`.
struct Subscript {
  mlir::Value value;
  int64_t scale;

  /// Counts elements of `size` bytes if 32 bits can, or else bytes. `build`
  /// gives a polynomial's value in i64 or in lanes of it.
  static Subscript
  of(Builder &builder, const Polynomial &offsets, int64_t size,
     llvm::function_ref<mlir::Value(const Polynomial &)> build);

  /// The first and the last value at which `bytes` from `base` on may meet
  /// `footprint`.
  std::pair<mlir::Value, mlir::Value> reaching(Builder &builder,
                                               const Footprint &footprint,
                                               mlir::Value base,
                                               int64_t bytes) const;
};

} // namespace weft
