// What the driver and its jobs all need before they start.
#pragma once

#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"

#include <memory>
#include <string>

namespace weft {

/// Prints diagnostics that have no place in a source file, as `program: ...`.
class CommandLineDiagnostics {
public:
  /// Takes colours and warning levels from `args`.
  CommandLineDiagnostics(llvm::StringRef program,
                         llvm::ArrayRef<const char *> args);

  clang::DiagnosticsEngine &engine() { return diagnostics; }

private:
  std::unique_ptr<clang::DiagnosticOptions> options;
  clang::DiagnosticsEngine diagnostics;
};

/// Registers LLVM's code generators for the architectures that weft supports.
void initializeTargets();

/// Applies the values of -mllvm.
void setLlvmOptions(llvm::ArrayRef<std::string> values);

} // namespace weft
