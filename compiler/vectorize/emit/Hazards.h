// Builds the tests that accesses which may alias are safe in lanes.
#pragma once

#include "compiler/transforms/guards/Guards.h"
#include "compiler/vectorize/Plan.h"
#include "compiler/vectorize/legality/Legality.h"

#include <variant>

namespace weft {

/// What a loop tests each time that it starts. Null is true.
struct Safety {
  /// If not, it must run as it is written.
  mlir::Value isSafe;
  /// If not, its vectors must be no wider than the plan's tail.
  mlir::Value isWideSafe;
};

/// Covers `hazards`, and what legality assumed about rows and cursors, with
/// guards where it can.
std::variant<Safety, Obstacle> guardLanes(const Legality &legality,
                                          llvm::ArrayRef<Hazard> hazards,
                                          const Plan &plan);

} // namespace weft
