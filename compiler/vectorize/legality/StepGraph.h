// The dependence graph of one block, and its cycles in an order that runs.
#pragma once

#include "compiler/vectorize/legality/Order.h"
#include "compiler/vectorize/legality/Recurrence.h"

namespace weft {

/// A strongly connected part of the graph.
struct Component {
  Cycle members;
  const Group *group = nullptr;
  bool isCyclic = false;
  /// The exit test needs it.
  bool isSpeculative = false;
};

/// Each component comes after those that it needs, the exit test's first, and
/// otherwise in source order. A group is one node.
llvm::SmallVector<Component, 0> sortBlock(mlir::Block &block, Loop vectorLoop,
                                          llvm::ArrayRef<Group> groups,
                                          llvm::ArrayRef<Edge> edges);

} // namespace weft
