// The entry points of the weft program.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace weft {

/// The exit code of a job that found weft or LLVM at fault (`EX_SOFTWARE`).
constexpr int internalErrorStatus = 70;

/// Does all that the `weft` command does, and returns its exit code.
int runWeft(int argc, const char **argv);

/// Compiles one file: `weft -cc1 args`.
int runCompileJob(const char *program, llvm::ArrayRef<const char *> args);

/// Assembles one file: `weft -cc1as args`.
int runAssembleJob(llvm::ArrayRef<const char *> args);

} // namespace weft
