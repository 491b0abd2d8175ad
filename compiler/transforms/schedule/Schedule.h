// Reorders the iterations of a nest. These are mechanics: each says what must
// be true for it to keep the results, and `proveIndependent` shows that.
#pragma once

#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Reference.h"

namespace weft {

/// The loop that is all there is to `outer`, but for loads and arithmetic
/// before it, if the two can trade places.
Loop onlyInnerLoop(Loop outer);
/// Returns the new outer loop. Right if either of the two is independent when
/// it is the outer one.
Loop interchange(Loop outer);

/// Gives the stores before and after `inner`, which lies directly in the
/// independent loop `outer`, copies of `outer` of their own, and returns those.
/// Empty, with nothing changed, if a value passes between the parts.
std::optional<llvm::SmallVector<Loop>> distributeAround(Loop outer, Loop inner);

/// Makes `loop` run `size` iterations at a time, under a new loop over such
/// strips, which it returns. That goes around `scope`: `loop` itself, or an
/// independent loop that holds nothing else that stores.
Loop stripMine(Loop loop, int64_t size, Loop scope);

/// A load that moves with `columns` and `rows`, and that `scope` never changes.
struct Panel {
  Loop columns, rows, scope;
};
/// Copies what `load` reads, row by row, to `buffer` before the panel's scope
/// starts, and reads it there. Returns the outer loop of the copy.
Loop pack(const Reference &load, const Panel &panel, int64_t width,
          mlir::Value buffer);

} // namespace weft
