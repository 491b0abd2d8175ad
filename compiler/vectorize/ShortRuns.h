// Leaves runs that are too short to gain to the original loop.
#pragma once

#include "compiler/vectorize/Candidate.h"
#include "compiler/vectorize/Plan.h"
#include "compiler/vectorize/legality/Legality.h"

namespace weft {

/// Cycles for the call and the guards.
constexpr double callCycles = 6;

/// Works out how long a loop must be for its plans to gain.
class ShortRuns {
public:
  /// `loop` is still scalar. A lesser loop of its kernel, one that is not
  /// `isChief`, is no reason to decline by itself.
  ShortRuns(Loop loop, const Target &target, bool isChief);

  /// Learns what the loop's recurrences and accesses mean for a short run.
  void inspect(const Legality &legality);
  /// Before a plan is emitted: guards a length that is yet to be set.
  void addGuard(Loop loop) const;
  /// Once it has been emitted and cleaned up.
  void setLength(mlir::Operation *kernel, const Plan &plan) const;

private:
  const Target &target;
  bool isChief;
  /// Cycles for an iteration of the original loop.
  double iteration;
  /// What a run costs however short it is, beyond its steps.
  double startup = 0;
};

} // namespace weft
