// One vector of a loop's iterations, with its recurrences.
#pragma once

#include "compiler/vectorize/emit/Carry.h"
#include "compiler/vectorize/emit/Watches.h"

namespace weft {

/// Runs vectors of one width. Values come in the order of the source's carried
/// ones, in the forms that `Carrier` describes.
class Stage {
public:
  Stage(Builder &builder, const Legality &legality, Widths widths);

  Values open(mlir::ValueRange scalars);
  Values close(mlir::ValueRange shared);

  Values enter(mlir::ValueRange shared);
  Values leave(mlir::ValueRange packed, mlir::ValueRange entered);

  /// Starts the vector whose lane 0 is `first`. `count` may be null for all.
  Widener start(mlir::Value first, mlir::Value count);
  /// Runs the steps that the exit test needs, and returns the lanes that exit.
  mlir::Value findExits(Widener &widener, mlir::ValueRange state);
  /// Runs the other steps, and returns the next state.
  Values finish(Widener &widener, mlir::ValueRange state);
  /// The same as long as `watches` pass. Returns what `passed` makes of the
  /// next state, or else `stopped`, with nothing stored.
  Values finishWatched(Widener &widener, mlir::ValueRange state,
                       const Watches &watches, mlir::ValueRange stopped,
                       llvm::function_ref<Values(Values)> passed);

private:
  Values advance(Widener &widener, Carrier::State &state);
  Values convert(mlir::ValueRange values,
                 mlir::Value (Carrier::*step)(mlir::Value));
  Carrier &carrierOf(mlir::Value carried);
  /// Inside the stage, the carriers' own values follow the carried ones.
  Values pack(const Carrier::State &state) const;
  Carrier::State unpack(mlir::ValueRange packed);
  void run(Widener &widener, llvm::ArrayRef<Step> steps,
           const Carrier::State &state);

  Builder &builder;
  const Legality &legality;
  llvm::ElementCount lanes;
  llvm::SmallVector<std::unique_ptr<Carrier>> carriers;
};

} // namespace weft
