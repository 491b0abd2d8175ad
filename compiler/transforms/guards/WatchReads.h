// Lets an outer loop run in lanes although its inner loops read at indices that
// come from data.
#pragma once

#include "compiler/analysis/Loop.h"

namespace weft {

/// Does what `proveIndependent` does, but leaves the reads that cannot be
/// bounded to a guard in the loop's body, before its first store. That guard
/// must end the vector code, not the kernel. It reads new local variables.
bool watchReads(Loop loop);

} // namespace weft
