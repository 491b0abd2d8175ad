// The entry points of the weft program.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace weft {

/// The exit code of a job that found weft or LLVM at fault (`EX_SOFTWARE`).
constexpr int internalErrorStatus = 70;

/// Does all that the `weft` command does, and returns its exit code.
/// `toolchain` holds Clang's headers and runtimes for a weft in a build tree,
/// and is empty in a release.
int runWeft(int argc, const char **argv, llvm::StringRef toolchain);

/// Links: `ld.lld args`. `argv` starts with the program's name.
int runLinker(llvm::ArrayRef<const char *> argv);

/// Compiles one file: `weft -cc1 args`.
int runCompileJob(const char *program, llvm::ArrayRef<const char *> args);

/// Assembles one file: `weft -cc1as args`.
int runAssembleJob(llvm::ArrayRef<const char *> args);

} // namespace weft
