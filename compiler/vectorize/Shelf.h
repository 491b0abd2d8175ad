// Keeps a kernel small while one of its loops is planned.
#pragma once

#include "compiler/vectorize/Candidate.h"

namespace weft {

/// Each plan copies and simplifies the whole kernel. So the loops beside the
/// one in question wait here, and priced calls stand in for them.
class Shelf {
public:
  Shelf(Loop kept, const Target &target);

  /// Puts the loops back, into the kernel or a copy of it.
  void restore(mlir::Operation *kernel);

private:
  void put(Loop loop, const Target &target);

  /// For each stand-in's name, its loop, with arguments for its operands.
  llvm::DenseMap<mlir::Attribute, std::unique_ptr<mlir::Block>> blocks;
};

} // namespace weft
