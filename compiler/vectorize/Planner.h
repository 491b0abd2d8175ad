// Chooses, for a whole kernel, which loops run in lanes.
#pragma once

#include "compiler/vectorize/Candidate.h"

namespace weft {

struct Outcome {
  /// Empty unless every inner loop of the nest gains. Otherwise those that do
  /// are better off as kernels of their own, beside Clang's code for the rest.
  std::optional<Candidate> vectorized;
  /// Why lanes do not run the iterations of each source loop that was tried.
  std::map<int64_t, Obstacle> obstacles;
};

/// `kernel` is left as it is. Its loops may be of any kind.
Outcome planKernel(mlir::Operation *kernel, const Target &target,
                   const PlannerOptions &options);

} // namespace weft
