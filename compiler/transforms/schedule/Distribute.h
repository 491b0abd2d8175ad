// Gives the statements of a loop copies of the loop of their own.
#pragma once

#include "compiler/transforms/schedule/Conflicts.h"

namespace weft {

/// Gives the stores before and after `inner`, which lies directly in the
/// independent loop `outer`, copies of `outer` of their own, and returns those.
/// Empty, with nothing changed, if a value passes between the parts.
std::optional<llvm::SmallVector<Loop>> distributeAround(Loop outer, Loop inner);

/// Passes the results of the loops directly in `loop`, which has at most `size`
/// iterations, through memory, so that their users can run later.
void expandResults(Loop loop, int64_t size);

struct Part {
  Loop loop;
  /// Its iterations do not depend on each other.
  bool isParallel = false;
};
/// Replaces `loop` by as many as its dependences allow, at any depth, but keeps
/// parallel neighbours together. Each still has the others' loads and loops,
/// dead, until it is simplified. Empty, with only guards added, if it is one.
llvm::SmallVector<Part> distribute(Loop loop);

} // namespace weft
