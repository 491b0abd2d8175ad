// What the loops of a counted run and of a search have in common.
#pragma once

#include "compiler/vectorize/Plan.h"
#include "compiler/vectorize/emit/Hazards.h"
#include "compiler/vectorize/emit/Stage.h"

namespace weft {

/// A plan, and what its guards have settled.
struct GuardedPlan {
  const Legality &legality;
  const Plan &plan;
  const Watches &watches;
  unsigned vscale;
  Safety safety;
  /// As in `Widths`.
  unsigned counterBits = 0;
};

/// Each builds its code before the source loop, and returns the loop's results.
Values emitCounted(const GuardedPlan &guarded);
Values emitSearch(const GuardedPlan &guarded);

/// Keeps track of how far the stages that it has built get.
class Runner : protected GuardedPlan {
public:
  using Value = mlir::Value;

  explicit Runner(const GuardedPlan &guarded);

protected:
  Stage stageOf(llvm::ElementCount lanes);
  Values opened();
  Values closed(mlir::ValueRange values);
  /// The position, and then the shared values.
  Values progress() const;
  void resume(mlir::ValueRange from);

  double expected(llvm::ElementCount lanes) const;
  void mark(mlir::Operation *op, double trips);
  Values whenLikely(Value condition, mlir::ValueRange otherwise,
                    llvm::function_ref<Values()> body);
  /// If `runs`, repeats `step` from `position` on. That returns whether to go
  /// on, the next position and the next state; or the `stopped` that it gets.
  LoopOp emitWhile(llvm::ElementCount lanes, Value runs, double trips,
                   llvm::function_ref<Values(Stage &, Value, mlir::ValueRange,
                                             mlir::ValueRange)>
                       step);

  /// The stream that gains most from alignment: the first store, or else load.
  const LaneAccess *chiefStream() const;
  Value addressAt(const LaneAccess &access, const Polynomial &address,
                  Value iteration);
  /// How many elements of `stream` lie before the next multiple of a vector.
  Value toAlignment(const LaneAccess &stream, Value iteration);

  Loop loop;
  Builder builder;
  double expectedTrips;
  /// The next iteration to run, and the carried values before it.
  Value position;
  Values shared;
};

} // namespace weft
