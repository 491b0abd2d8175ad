// Keeps one verdict for each source loop, and reports them as remarks.
#pragma once

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/MapVector.h"

#include <string>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace llvm::remarks {
class RemarkStreamer;
} // namespace llvm::remarks

namespace weft {

struct Verdict {
  /// The loop's keyword.
  clang::SourceLocation loop;
  /// The function that the loop was compiled in.
  std::string function;
  bool vectorized = false;
  std::string tag;
  /// For a loop that is not vectorized, just the reason.
  std::string text;
};

class Verdicts {
public:
  /// A loop may be judged alone and in each of its callers. Its first success
  /// stands, or else its first refusal.
  void add(const Verdict &verdict);
  void addAll(llvm::ArrayRef<Verdict> verdicts);

  /// In source order, prints those that -Rpass and -Rpass-missed select, and
  /// writes them to the optimization `record` if there is one.
  void report(clang::CompilerInstance &compiler,
              llvm::remarks::RemarkStreamer *record) const;

private:
  llvm::MapVector<clang::SourceLocation, Verdict> byLoop;
};

} // namespace weft
