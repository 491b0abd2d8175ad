// Defines the function that the host calls in a kernel's place.
#pragma once

#include "llvm/ADT/SmallVector.h"

#include <string>

namespace llvm {
class Function;
} // namespace llvm

namespace weft {

struct Dispatch {
  struct Choice {
    /// It serves from this level of the runtime up to the next choice's.
    unsigned level;
    /// Null to decline.
    llvm::Function *kernel;
  };
  /// In rising order. A level below them all declines.
  llvm::SmallVector<Choice> choices;
  llvm::Function *worthCalling = nullptr;
  /// If not empty, the runs that reach no kernel are counted under it.
  std::string counterLabel;
};

/// Withdraws what Clang promised of `entry` and its calls, such as that every
/// argument is initialized.
void prepareEntry(llvm::Function &entry);

/// Whether `entry` has the kernel's arguments, then a pointer for each result
/// after the first.
bool fitsEntry(const llvm::Function &kernel, const llvm::Function &entry);

/// Gives `entry`, which the host calls, a body for the host to inline.
void defineEntry(llvm::Function &entry, const Dispatch &dispatch);

} // namespace weft
