// The kinds of value that one iteration passes to the next.
#pragma once

#include "compiler/analysis/Conditions.h"
#include "compiler/analysis/Loop.h"

namespace weft {

/// A cycle of operations through carried values or memory.
struct Cycle {
  Values carried;
  /// In source order.
  llvm::SmallVector<mlir::Operation *> ops;
  /// Those of its values that other recurrences look through to.
  Values inspected;

  bool contains(mlir::Value value) const {
    return llvm::is_contained(carried, value) ||
           llvm::is_contained(ops, value.getDefiningOp());
  }
  /// Whether the loop uses `value` for anything but this cycle.
  bool escapes(mlir::Value value) const;
  /// The values that escape or are inspected.
  Values outputs() const;
};

/// `if (conditions) carried = value`
struct Update {
  Conditions conditions;
  mlir::Value value;

  static Update of(mlir::Value carried);
};

/// A sum's term that one instruction can compute and add, for many lanes.
struct WideningSum {
  enum class Kind : uint8_t { Products, AbsoluteDifferences };
  Kind kind;
  /// `rhs` is null where the term is `lhs` alone.
  mlir::Value lhs, rhs;
  unsigned bits;
  bool isLhsSigned = false, isRhsSigned = false;
  /// `lhs` has 16 bits and no sign, which no instruction multiplies.
  bool isBiased = false;
};

/// One step of a running sum that is kept within bounds.
struct Link {
  enum class Kind : uint8_t { Add, Subtract, Min, Max };
  Kind kind;
  mlir::Value operand;
};

/// How a shift register moves in each iteration.
struct Shift {
  enum class Kind : uint8_t { Left, Right, RotateLeft };
  Kind kind;
  mlir::Value amount;
};

struct Recurrence {
  enum class Kind : uint8_t {
    /// The next value does not depend on this one: `previous = a[i]`.
    Previous,
    /// `if (p) last = x`, wanted only after the loop.
    Last,
    /// `if (p) k += step`
    Count,
    /// `sum += x`, wanted only after the loop.
    Reduction,
    /// `bits |= p << i`
    Bits,
    /// `sum += x`, wanted in each iteration, or sometimes started afresh.
    Scan,
    /// `if (x < best) best = x`, where order matters or others follow it.
    Selection,
    /// A `Last` whose condition is a selection's.
    Follower,
    /// `hash = hash * k + x`, in integers.
    Linear,
    /// `bits = bits << s ^ x`, also rotating, or with `|` or a mask.
    Shift,
    /// Records such as the two best values, which most iterations leave alone.
    Records,
    /// `sum = max(sum + x, y)`, with any number of additions and bounds.
    BoundedSum,
    /// Anything else: it runs lane by lane.
    Serial,
  };

  Kind kind = Kind::Serial;
  Cycle cycle;
  Update update;
  /// For a reduction or scan.
  mlir::vector::CombiningKind combiner = mlir::vector::CombiningKind::OR;
  bool restarts = false;
  std::optional<WideningSum> wideningSum;
  std::optional<Shift> shift;
  /// For a count.
  int64_t step = 0;
  /// For a selection: the last of equal values wins, not the first.
  bool prefersLast = false;
  /// For a selection, its followers' carried values.
  Values followers;
  /// For bits, the position of an iteration's bit.
  mlir::Value position;
  /// For a bounded sum, what is done to it, in order.
  llvm::SmallVector<Link> links;

  /// Some or all of its vectors run lane by lane.
  bool mayBeSerial() const { return kind >= Kind::Linear; }
  mlir::Value carried() const { return cycle.carried.front(); }
};

/// Classifies all the cycles of a loop. A carried value that is on no cycle
/// comes as one without operations.
llvm::SmallVector<Recurrence, 0> classify(Loop loop,
                                          llvm::ArrayRef<Cycle> cycles);

/// The kind of a cycle that is none of the simple ones.
Recurrence::Kind classifyComposite(Recurrence &recurrence, Loop loop);

/// Finds the widening form of a reduction by `+`, if it has one.
std::optional<WideningSum> findWideningSum(mlir::Value carried,
                                           mlir::Value next);

} // namespace weft
