// Decides whether a loop's iterations can run in lanes, and in what order its
// operations must then run.
#pragma once

#include "compiler/analysis/Obstacle.h"
#include "compiler/vectorize/legality/Order.h"
#include "compiler/vectorize/legality/Recurrence.h"

namespace weft {

/// What runs as a unit for all lanes: one operation, a group or a recurrence.
struct Step {
  mlir::Operation *op = nullptr;
  const Group *group = nullptr;
  const Recurrence *recurrence = nullptr;
};

class Legality {
public:
  /// `loop` has been normalized and flattened, and if it holds loops it is
  /// marked independent. A vector will have at most `maxLanes` lanes.
  Legality(Loop loop, int64_t maxLanes);
  Legality(const Legality &) = delete;

  const Refusal &obstacle() const { return refusal; }
  Loop loop() const { return laneInfo.loop(); }
  const Lanes &lanes() const { return laneInfo; }
  int64_t maxLanes() const { return widest; }
  const MemoryOrder &order() const { return *memory; }
  llvm::ArrayRef<Recurrence> recurrences() const { return found; }

  /// For the body or a block inside it.
  llvm::ArrayRef<Step> stepsOf(mlir::Block &block) const {
    return schedules.find(&block)->second;
  }
  /// So many of the body's steps compute the exit test. They run for lanes
  /// that the source never reaches.
  size_t speculativeSteps() const { return speculative; }
  /// The step of the body that makes `access`.
  size_t positionOf(const LaneAccess &access) const {
    return positions.lookup(access.op);
  }
  /// The count that `access` takes its address from, if it packs the lanes that
  /// are counted side by side.
  const Recurrence *cursorOf(const LaneAccess &access) const;
  /// Whether `value` is on a cycle that gives vectors of its outputs only, so
  /// that it cannot be computed again from its operands.
  bool isOnSerialCycle(mlir::Value value) const;
  /// Says in the user's terms what keeps a serial recurrence serial.
  std::string explain(const Recurrence &recurrence) const;

private:
  Refusal checkOperations() const;
  /// Whether each lane can have a copy of it.
  Refusal checkLocal(AllocaOp local) const;
  Refusal schedule(mlir::Block &block, bool mergeGroups);
  /// A load from one address varies if it is on a cycle with a store. Returns
  /// whether that is news, which voids the schedules.
  bool findChangingLoads();
  Refusal checkSpeculation() const;
  /// An append in lanes finds its place by counts alone.
  Refusal checkAppends() const;

  Lanes laneInfo;
  std::optional<MemoryOrder> memory;
  int64_t widest;
  llvm::SmallVector<Recurrence, 0> found;
  llvm::DenseMap<mlir::Block *, llvm::SmallVector<Group, 0>> groups;
  llvm::DenseMap<mlir::Block *, llvm::SmallVector<Step, 0>> schedules;
  llvm::DenseMap<mlir::Operation *, size_t> positions;
  size_t speculative = 0;
  Refusal refusal;
};

} // namespace weft
