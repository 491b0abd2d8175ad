// Decides which variants a file's kernels are built for.
#pragma once

#include "backend/Target.h"
#include "runtime/Variants.h"

#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Triple;
} // namespace llvm

namespace weft {

struct Variant {
  std::string name;
  /// The lowest of the runtime's levels that may run it; 0 for the base target.
  unsigned level = 0;
  TargetSpec spec;
};

/// Empty if the runtime cannot work on that system.
std::optional<runtime::Architecture> architectureOf(const llvm::Triple &triple);

/// Returns the variants of `base` in rising order, or none if weft does not
/// support its system. `request` is "none" for the base target alone, "auto"
/// for every level that adds to it and has no feature that it forbids, or
/// variants' names with commas between them. An error is the user's.
llvm::Expected<std::vector<Variant>> chooseVariants(const TargetSpec &base,
                                                    llvm::StringRef request);

} // namespace weft
