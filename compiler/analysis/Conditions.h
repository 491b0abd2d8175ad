// What follows from knowing that a condition holds.
#pragma once

#include "compiler/ir/Builder.h"
#include "llvm/ADT/MapVector.h"

namespace weft {

/// A value that is one of two: a select, or a result of `scf.if`.
struct Choice {
  mlir::Value condition, ifTrue, ifFalse;

  static std::optional<Choice> of(mlir::Value value);
};

/// A conjunction of i1 values and their negations.
class Conditions {
public:
  using Literal = std::pair<mlir::Value, bool>;

  Conditions() = default;
  /// A null `condition` is true.
  explicit Conditions(mlir::Value condition);
  /// Those of the branches that hold `op`.
  static Conditions around(mlir::Operation *op);

  /// Adds `condition == holds`, taken apart as far as it goes.
  void assume(mlir::Value condition, bool holds);
  /// The parts that cannot be taken apart further.
  llvm::ArrayRef<Literal> literals() const { return leaves; }
  bool operator==(const Conditions &other) const;

  /// What `value` is when all of these hold: looks through decided choices.
  mlir::Value resolve(mlir::Value value) const;
  /// Whether `condition` then holds, if that follows.
  std::optional<bool> decide(mlir::Value condition, unsigned depth = 0) const;

private:
  bool takeApart(mlir::Value condition, bool holds);

  llvm::DenseMap<mlir::Value, bool> known;
  llvm::SmallVector<Literal> leaves;
};

} // namespace weft
