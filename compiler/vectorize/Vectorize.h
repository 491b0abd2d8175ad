// Vectorizes one chosen loop: legality, plans, their prices, and the best.
#pragma once

#include "compiler/vectorize/Candidate.h"

namespace weft {

/// A copy of `from` in which lanes run the iterations of `loop`.
Attempt vectorizeLoop(const Candidate &from, Candidate::Name loop,
                      const Target &target, const PlannerOptions &options);

} // namespace weft
