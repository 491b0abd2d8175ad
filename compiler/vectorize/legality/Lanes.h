// How values and addresses differ between the lanes of a loop.
#pragma once

#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Reference.h"

namespace weft {

/// Where the lanes of one access lie.
struct LaneAccess : Reference {
  enum class Kind : uint8_t {
    /// All at one address.
    Uniform,
    /// `stride` bytes apart.
    Linear,
    /// Consecutive, at `index`, which is the counter divided by `divisor`.
    Subsampled,
    /// At one subscript of an array of which each lane has a copy.
    Private,
    /// Anywhere.
    Indexed,
  };
  Kind kind = Kind::Indexed;
  Polynomial stride;
  /// The one symbol that varies between lanes, if the address is `stride`
  /// times it and it is not the counter.
  mlir::Value index;
  int64_t divisor = 1;
  /// It is in an array of which each lane has a copy.
  bool isPrivate = false;

  bool isContiguous() const {
    return kind == Kind::Linear &&
           std::abs(stride.asConstant().value_or(0)) == bytes;
  }
};

class Lanes {
public:
  /// `loop` has been normalized and flattened.
  explicit Lanes(Loop loop);
  /// Takes these to vary as well, and classifies all accesses anew.
  void addVarying(mlir::ValueRange values);

  Loop loop() const { return vectorLoop; }
  bool varies(mlir::Value value) const { return varying.contains(value); }
  bool varies(mlir::Operation *op) const;
  /// Lanes leave this inner loop at different times.
  bool diverges(Loop inner) const;

  llvm::ArrayRef<LaneAccess> accesses() const { return all; }
  const LaneAccess *accessOf(mlir::Operation *op) const {
    return byOp.lookup(op);
  }

private:
  bool propagate(mlir::Operation *op);
  LaneAccess classify(const Reference &reference) const;

  Loop vectorLoop;
  llvm::DenseSet<mlir::Value> varying;
  llvm::SmallVector<LaneAccess, 0> all;
  llvm::DenseMap<mlir::Operation *, const LaneAccess *> byOp;
};

/// Strided accesses to neighbouring elements, which are made as one.
struct Group {
  /// With each its element's position, in rising order from 0.
  llvm::SmallVector<std::pair<const LaneAccess *, int64_t>> members;

  const LaneAccess &leader() const { return *members.front().first; }
};

/// Puts each strided access of `block` in a group, alone unless `merge`.
llvm::SmallVector<Group, 0> findGroups(const Lanes &lanes, mlir::Block &block,
                                       bool merge);

} // namespace weft
