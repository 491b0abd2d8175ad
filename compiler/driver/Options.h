// The command-line options that weft adds to Clang's.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/Option/OptTable.h"

#include <cstdint>
#include <string>
#include <vector>

namespace clang {
class DiagnosticsEngine;
} // namespace clang

namespace weft {

enum class Emit : uint8_t { Code, Mlir, Affine, Vector };

/// With this and a path, the driver asks a compile job for its verdicts.
constexpr llvm::StringLiteral verdictFileFlag = "-fweft-verdicts=";

struct Options {
  bool enabled = true;
  Emit emit = Emit::Code;
  /// The value of --dispatch; empty if it was not given.
  std::string dispatch;
  bool counters = false;
  bool force = false;
  unsigned forcedLanes = 0;
  bool verify = false;
  /// The value of --report; empty if it was not given.
  std::string report;
  /// The inputs that are record files or folders, if there is a `report`.
  std::vector<std::string> records;
  /// Where a compile job leaves its verdicts; empty for nowhere.
  std::string verdictFile;
  /// The arguments that compile jobs need of all this.
  std::vector<const char *> spellings;
};

/// Moves weft's options out of `args`, and reports bad values. `visibility`
/// selects the options of Clang that may stand among them, whose values are
/// left alone however they look.
Options takeOptions(llvm::SmallVectorImpl<const char *> &args,
                    llvm::opt::Visibility visibility,
                    clang::DiagnosticsEngine &diagnostics);

void printOptionHelp(llvm::raw_ostream &out);

} // namespace weft
