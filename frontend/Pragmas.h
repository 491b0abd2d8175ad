// Reads the pragmas that steer a loop, also those that Clang ignores.
#pragma once

#include "frontend/Syntax.h"

#include "llvm/ADT/DenseMap.h"

#include <memory>

namespace clang {
class Preprocessor;
} // namespace clang

namespace weft {

struct LoopHints {
  /// No iteration depends on another through memory, `listed` aside.
  bool independent = false;
  bool reorder = false;
  /// 0 for no preference.
  unsigned width = 0;
  /// The names in `private`, `reduction` and like clauses.
  llvm::SmallVector<llvm::StringRef, 2> listed;
};

class Pragmas {
public:
  /// Watches `preprocessor` for `GCC ivdep`, and for `omp simd` without OpenMP.
  explicit Pragmas(clang::Preprocessor &preprocessor);

  LoopHints hintsFor(const SourceLoop &loop,
                     const clang::ASTContext &ast) const;

private:
  class Watcher;
  using HintsByKeyword = llvm::DenseMap<clang::SourceLocation, LoopHints>;
  /// Shared with the watcher, which the preprocessor owns.
  std::shared_ptr<HintsByKeyword> ignoredByClang;
};

} // namespace weft
