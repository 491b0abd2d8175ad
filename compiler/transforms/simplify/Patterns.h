// weft's own canonicalizations.
#pragma once

#include "mlir/IR/PatternMatch.h"

namespace weft {

/// For `weft.loop`.
void addLoopPatterns(mlir::RewritePatternSet &patterns);
/// Turns comparisons and selects into minimum, maximum and absolute value.
void addSelectPatterns(mlir::RewritePatternSet &patterns);

} // namespace weft
