// The list of rewrites, in the order in which they are tried.
#include "compiler/vectorize/Rewrites.h"

namespace weft {

llvm::ArrayRef<Rewrite> rewrites() {
  static const std::vector<Rewrite> all = {};
  return all;
}

} // namespace weft
