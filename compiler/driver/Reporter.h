// Carries out --report for one command line.
#pragma once

#include "llvm/Support/FileUtilities.h"

#include <deque>
#include <string>
#include <vector>

namespace clang {
class DiagnosticsEngine;
namespace driver {
class Compilation;
} // namespace driver
} // namespace clang

namespace weft {

struct Options;

class Reporter {
public:
  Reporter(const Options &options, clang::DiagnosticsEngine &diagnostics);

  /// Has each compile job leave its verdicts for `write`.
  void listenTo(clang::driver::Compilation &compilation);

  /// Writes the page, if one was asked for, and returns the exit code.
  int write();

private:
  int fail(llvm::Error error);

  const Options &options;
  clang::DiagnosticsEngine &diagnostics;
  std::vector<std::string> recordFiles;
  std::deque<llvm::FileRemover> temporaries;
};

} // namespace weft
