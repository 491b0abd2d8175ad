// Runs one vector of iterations. It knows nothing of the loop around it.
#pragma once

#include "compiler/vectorize/legality/Legality.h"
#include "mlir/IR/IRMapping.h"

namespace weft {

/// The lanes that are switched on. There is always at least one.
struct Active {
  /// Null if all are.
  mlir::Value mask;
  /// If they are the first so many; null with `mask`, or if they are not.
  mlir::Value count;
};

/// `lane` is an i64.
mlir::Value extractLane(Builder &builder, mlir::Value vector, mlir::Value lane);

class Widener {
public:
  using Value = mlir::Value;

  /// `first` is the iteration in lane 0.
  Widener(Builder &builder, const Legality &legality, llvm::ElementCount lanes,
          Value first);

  Builder &builder;
  const Legality &legality;
  const llvm::ElementCount lanes;
  const Value first;
  Active active;
  /// Loads may reach past the source's exit, and so past their objects.
  bool isSpeculating = false;
  /// While speculating: false if only lane 0 can be trusted. Null is true.
  Value mayLookAhead;
  /// The value of each count before this vector.
  llvm::DenseMap<Value, Value> counts;

  void activateFirst(Value count);
  void widen(const Step &step);
  void widen(mlir::Operation *op);

  /// Null for null.
  Value vector(Value value);
  void setVector(Value value, Value lanesOfIt) { vectors[value] = lanesOfIt; }
  Value inLanes(const Polynomial &value);
  /// A value that is the same in all lanes, or the counter in lane 0.
  Value scalar(Value value) const { return scalars.lookupOrDefault(value); }
  /// `value` in one lane. Cheap arithmetic is done again, not extracted.
  Value inLane(Value value, Value lane);
  Value lastActiveLane();
  /// Where `conditions` hold, active or not; never null.
  Value maskOf(const Conditions &conditions);
  Value anyLane(Value mask);

  /// The address of `access` in lane 0.
  Value addressOf(const LaneAccess &access);

private:
  Values widen(mlir::Block &block, mlir::ValueRange results);
  void widenLoop(Loop inner);
  /// In WidenDivergent.cpp.
  void widenDivergentLoop(Loop inner);
  static void inherit(mlir::Operation *to, Loop from);
  void widenBranch(mlir::Operation *branch);
  void widenElementwise(mlir::Operation *op);
  Values mapped(mlir::ValueRange values, mlir::ValueRange like);
  void bind(mlir::ValueRange from, mlir::ValueRange to);

  // In WidenMemory.cpp.
  void widenAccess(const LaneAccess &access);
  void widenLinear(const Group &group);
  void widenUniformLoad(const LaneAccess &access);
  void widenSubsampled(const LaneAccess &access);
  void widenPacked(const LaneAccess &access, const Recurrence &count);
  void widenAppend(const LaneAccess &access);
  void widenIndexed(const LaneAccess &access);
  Value maskFor(const LaneAccess &access);
  /// The lanes up to and with the first exit known so far, if all other exits
  /// lie where `condition` holds. Null if not, or if lane 0 tells as much.
  Value beforeOtherExits(Value condition);
  Value transfer(const LaneAccess &access, const Polynomial &address,
                 llvm::ElementCount width, Value mask, Value stored);

  // In WidenPrivate.cpp.
  void widenLocal(AllocaOp local);
  void widenPrivate(const LaneAccess &access);

  mlir::IRMapping scalars;
  llvm::DenseMap<Value, Value> vectors;
};

} // namespace weft
