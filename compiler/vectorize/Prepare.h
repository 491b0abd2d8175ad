// Brings a loop into the form that legality reads.
#pragma once

#include "compiler/vectorize/Candidate.h"

namespace weft {

/// Inner loops this short are unrolled, and need no vectors of their own.
constexpr int64_t shortTrips = 16;

/// The number of operations in `root`.
int64_t sizeOf(mlir::Operation *root);

/// Does what helps a scalar loop as much: short inner loops are unrolled, and
/// values leave memory.
void prepareScalars(Candidate &candidate, Candidate::Name loop);

/// Does the rest: the loop is flattened and narrowed, and if it holds others is
/// shown to be independent.
Refusal prepareLanes(Candidate &candidate, Candidate::Name loop);

} // namespace weft
