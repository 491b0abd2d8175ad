// Other ways to write a loop, each of which the planner prices.
#pragma once

#include "compiler/vectorize/Candidate.h"

namespace weft {

/// What a rewrite is made for.
struct Setting {
  const Target &target;
  /// For testing: tiles are tiny, and no size is too small for them.
  bool isForced = false;
};

struct Rewrite {
  /// It is not tried on a loop with this mark.
  llvm::StringLiteral mark;
  /// Works on a private copy, and returns the loops that now need a plan, with
  /// their expected trips set; none if it does not apply. Other loops that it
  /// leaves stay scalar.
  llvm::SmallVector<Loop> (*apply)(Candidate &, Loop, const Setting &);
  /// Where it gives a plan, the loop as written need not be tried.
  bool alwaysGains = false;
  /// It sets its mark where needed. Otherwise each loop that it returns gets
  /// it.
  bool marksItself = false;
};

llvm::ArrayRef<Rewrite> rewrites();

} // namespace weft
