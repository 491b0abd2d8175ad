// Builds the tests that accesses which may alias are safe in lanes.
#pragma once

#include "compiler/transforms/guards/Guards.h"
#include "compiler/vectorize/legality/Legality.h"

namespace weft {

struct HazardTest {
  /// Null if it cannot be computed before the nest.
  mlir::Value isSafe;
  Hazard example;
};

/// Tests that cover all of `hazards`, for vectors of `lanes`.
llvm::SmallVector<HazardTest> testHazards(const Legality &legality,
                                          llvm::ArrayRef<Hazard> hazards,
                                          Guards &guards,
                                          llvm::ElementCount lanes);

} // namespace weft
