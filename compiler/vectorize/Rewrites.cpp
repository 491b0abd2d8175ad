// The list of rewrites, in the order in which they are tried.
#include "compiler/vectorize/Rewrites.h"

#include "compiler/vectorize/Reshape.h"

namespace weft {

llvm::ArrayRef<Rewrite> rewrites() {
  static const std::vector<Rewrite> all = {
      {"weft.split", withoutBorders, /*alwaysGains=*/true},
  };
  return all;
}

} // namespace weft
