// The libraries that a user's program needs: the system's, and a release's.
#pragma once

namespace clang::driver {
class Command;
class Compilation;
} // namespace clang::driver

namespace weft {

/// Gives link jobs what the release bundles: libomp if they ask for it, and
/// GCC's support files if the system has none.
void addBundledLibraries(clang::driver::Compilation &compilation);

/// Says so if the job that `failed` looked for a C library that is not there.
void explainMissingLibc(const clang::driver::Compilation &compilation,
                        const clang::driver::Command &failed);

} // namespace weft
