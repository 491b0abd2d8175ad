// Carries a loop's recurrences from one vector of iterations to the next.
#pragma once

#include "compiler/vectorize/emit/Widener.h"

namespace weft {

/// One kind of recurrence. Between stages its state is the source's scalars;
/// inside a stage it may be any one value for each of them.
class Carrier {
public:
  using Value = mlir::Value;

  Carrier(const Recurrence &recurrence, Builder &builder,
          llvm::ElementCount lanes)
      : recurrence(recurrence), builder(builder), lanes(lanes) {}
  virtual ~Carrier() = default;
  static std::unique_ptr<Carrier> create(const Recurrence &recurrence,
                                         Builder &builder,
                                         llvm::ElementCount lanes);

  /// Indexed by the source's carried values.
  using State = llvm::DenseMap<Value, Value>;

  virtual Value enter(Value scalar) { return scalar; }
  virtual Value leave(Value state, Value /*entered*/) { return state; }
  /// Widens the recurrence's operations, in its place among the steps.
  virtual void widen(Widener &widener, const State &state);
  /// Moves `state` past the active lanes, once all steps have run.
  virtual void advance(Widener &widener, State &state) = 0;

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

// Each kind lives with its relatives.
std::unique_ptr<Carrier> createReduction(const Recurrence &, Builder &,
                                         llvm::ElementCount);
std::unique_ptr<Carrier> createScan(const Recurrence &, Builder &,
                                    llvm::ElementCount);
std::unique_ptr<Carrier> createSerial(const Recurrence &, Builder &,
                                      llvm::ElementCount);

} // namespace weft
