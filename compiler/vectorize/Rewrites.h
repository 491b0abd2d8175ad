// Other ways to write a loop, each of which the planner prices.
#pragma once

#include "compiler/vectorize/Candidate.h"

namespace weft {

struct Rewrite {
  /// On each loop that it leaves, so that it is not tried on them again.
  llvm::StringLiteral mark;
  /// Works on a private copy, and returns the loops that now need a plan, with
  /// their expected trips set; none if it does not apply. Other loops that it
  /// leaves stay scalar.
  llvm::SmallVector<Loop> (*apply)(Candidate &, Loop, const Target &);
  /// Where it gives a plan, the loop as written need not be tried.
  bool alwaysGains = false;
};

llvm::ArrayRef<Rewrite> rewrites();

} // namespace weft
