// Keeps one verdict for each source loop, and reports them as remarks.
#pragma once

#include "compiler/report/Record.h"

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
  Finding finding;
};

class Verdicts {
public:
  /// `file`, unless it is empty, gets a record of all verdicts for --report.
  explicit Verdicts(std::string file) : file(std::move(file)) {}

  /// A loop may be judged alone and in each of its callers. Its first success
  /// stands, or else its first refusal.
  void add(const Verdict &verdict);
  void addAll(llvm::ArrayRef<Verdict> verdicts);

  /// In source order, prints those that -Rpass and -Rpass-missed select, and
  /// writes them to the optimization `record` if there is one.
  void report(clang::CompilerInstance &compiler,
              llvm::remarks::RemarkStreamer *record) const;

private:
  std::string file;
  llvm::MapVector<clang::SourceLocation, Verdict> byLoop;
};

} // namespace weft
