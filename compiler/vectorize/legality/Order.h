// The order that a loop's accesses must keep when many iterations run at once.
#pragma once

#include "compiler/analysis/Dependence.h"
#include "compiler/vectorize/legality/Lanes.h"

namespace weft {

/// `to` must run after `from`, unless the vector has at most `distance` lanes.
struct Edge {
  const LaneAccess *from, *to;
  /// 0 if they meet within an iteration.
  int64_t distance;
};

/// Two accesses, in source order, that only a test can keep apart.
struct Hazard {
  const LaneAccess *first, *second;
  /// The one, if any, whose addresses are best tested as they are computed.
  const LaneAccess *watched = nullptr;
  /// It is best tested each time that the loop starts.
  bool isLocal = false;
};

struct MemoryOrder {
  explicit MemoryOrder(const Lanes &lanes);

  llvm::SmallVector<Edge> edges;
  llvm::SmallVector<Hazard> hazards;
  /// Dependences that were relied on, and whose assumptions need guards.
  llvm::SmallVector<std::pair<Dependence, const LaneAccess *>, 0> reliedOn;
};

} // namespace weft
