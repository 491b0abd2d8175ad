// Clang's code generation, with weft's kernels in it.
#pragma once

#include <memory>

namespace clang {
class CompilerInstance;
class FrontendAction;
class FrontendOptions;
} // namespace clang

namespace weft {

struct Options;

/// Whether the job generates code from source, with weft turned on.
bool needsKernelAction(const clang::FrontendOptions &job,
                       const Options &options);

/// The action to run in place of Clang's own. It refers to `options`.
std::unique_ptr<clang::FrontendAction>
createKernelAction(clang::CompilerInstance &compiler, const Options &options);

} // namespace weft
