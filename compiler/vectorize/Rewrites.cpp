// The list of rewrites, in the order in which they are tried.
#include "compiler/vectorize/Rewrites.h"

#include "compiler/vectorize/Blocking.h"
#include "compiler/vectorize/Packing.h"
#include "compiler/vectorize/Reshape.h"
#include "compiler/vectorize/Untangle.h"

namespace weft {

llvm::ArrayRef<Rewrite> rewrites() {
  static const std::vector<Rewrite> all = {
      {"weft.collapsed", collapsed, /*alwaysGains=*/true},
      {"weft.strided", byStride, /*alwaysGains=*/true},
      {"weft.split", withoutBorders, /*alwaysGains=*/true},
      {"weft.periodic", byPeriod, /*alwaysGains=*/true},
      {"weft.unswitched", unswitched, /*alwaysGains=*/true},
      {"weft.rerolled", rerolled, /*alwaysGains=*/true},
      {"weft.unrolled", unrolledByPeriod},
      {"weft.crossed", atCrossing, /*alwaysGains=*/true},
      {"weft.permuted", permuted, /*alwaysGains=*/true},
      {blockedAttr, blockProduct, /*alwaysGains=*/true, /*marksItself=*/true},
      {distributedAttr, distributed, /*alwaysGains=*/true},
      {"weft.timed", inTimeTiles, /*alwaysGains=*/true},
      {blockedAttr, jamStencil, /*alwaysGains=*/true},
      {blockedAttr, packRows},
      {blockedAttr, jamRows},
      {sunkAttr, sinkLoop},
      {blockedAttr, inWavefronts},
  };
  return all;
}

} // namespace weft
