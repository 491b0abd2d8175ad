// Carries a loop's recurrences from one vector of iterations to the next.
#pragma once

#include "compiler/vectorize/emit/Widener.h"

namespace weft {

/// The widths of the stage at hand, and of the plan's narrowest and widest.
struct Widths {
  llvm::ElementCount lanes, least, most;
  /// So many bits hold the number of any iteration, with its sign; 0 unless
  /// lanes keep their own best values.
  unsigned counterBits = 0;
};

/// One kind of recurrence. For each of the source's carried values it keeps one
/// of its own: `open` makes that from the scalar, in a form that all stages
/// share, and `enter` gives the form inside a stage.
class Carrier {
public:
  using Value = mlir::Value;

  Carrier(const Recurrence &recurrence, Builder &builder, Widths widths)
      : recurrence(recurrence), builder(builder), lanes(widths.lanes) {}
  virtual ~Carrier() = default;
  static std::unique_ptr<Carrier> create(const Recurrence &recurrence,
                                         Builder &builder, Widths widths);

  /// Indexed by the source's carried values.
  using State = llvm::DenseMap<Value, Value>;

  virtual Value open(Value scalar) { return scalar; }
  virtual Value close(Value shared) { return shared; }
  virtual Value enter(Value shared) { return shared; }
  virtual Value leave(Value state, Value /*entered*/) { return state; }
  /// Widens the recurrence's operations, in its place among the steps.
  virtual void widen(Widener &widener, const State &state);
  /// Moves `state` past the active lanes, once all steps have run.
  virtual void advance(Widener &widener, State &state) = 0;

  /// Vectors that last for one stage. `spread` makes them when it is entered,
  /// and `collect` puts what they found in the state before it is left.
  Values own;
  virtual void spread(const State & /*state*/) {}
  virtual void collect(State & /*state*/) {}

protected:
  Value carried() const { return recurrence.carried(); }
  Value next() const { return Loop::carrying(carried()).nextOf(carried()); }
  void widenWith(Widener &widener, Value value);
  /// The active lanes in which the update happens.
  Value updating(Widener &widener);

  const Recurrence &recurrence;
  Builder &builder;
  llvm::ElementCount lanes;
};

/// The operation that leaves the other operand as it is.
mlir::Value identityOf(Builder &builder, mlir::vector::CombiningKind kind,
                       mlir::Type type);

/// A fixed-width mask as an integer.
mlir::Value maskBits(Builder &builder, mlir::Value mask);
/// The lanes in which two vectors do not have the same bits.
mlir::Value differing(Builder &builder, mlir::Value lhs, mlir::Value rhs);
/// Moves fixed-width lanes up by `distance`, and fills the gap with the last of
/// `fill`.
mlir::Value slideUp(Builder &builder, mlir::Value value, mlir::Value fill,
                    unsigned distance);
/// `Builder::when`, for a condition that seldom holds.
Values whenUnlikely(Builder &builder, mlir::Value condition,
                    mlir::ValueRange otherwise,
                    llvm::function_ref<Values()> body);

/// Whether the lanes keep positions for it, which had better be narrow.
bool isSelectedByLane(const Recurrence &recurrence);

// Each kind lives with its relatives.
std::unique_ptr<Carrier> createGuessed(const Recurrence &, Builder &, Widths);
std::unique_ptr<Carrier> createLinear(const Recurrence &, Builder &, Widths);
std::unique_ptr<Carrier> createReduction(const Recurrence &, Builder &, Widths);
std::unique_ptr<Carrier> createScan(const Recurrence &, Builder &, Widths);
std::unique_ptr<Carrier> createSelection(const Recurrence &, Builder &, Widths);
std::unique_ptr<Carrier> createSerial(const Recurrence &, Builder &, Widths);
std::unique_ptr<Carrier> createShift(const Recurrence &, Builder &, Widths);

} // namespace weft
