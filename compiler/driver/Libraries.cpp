// Completes link jobs from the release's lib/weft, and notices a missing libc.
#include "compiler/driver/Libraries.h"

#include "clang/Basic/Diagnostic.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Tool.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

using clang::driver::Command;
using clang::driver::Compilation;
using llvm::StringRef;
using llvm::opt::ArgStringList;

namespace weft {
namespace {

bool has(const ArgStringList &args, StringRef argument) {
  return llvm::is_contained(args, argument);
}

/// Clang answers with the bare name of a file that it cannot find, and hands
/// that name to the linker.
bool systemLacks(const Compilation &compilation, const char *file) {
  return compilation.getDefaultToolChain().GetFilePath(file) == file;
}

/// The bundled libraries are built for the platform that weft itself runs on.
bool targetsHost(const Compilation &compilation) {
  const llvm::Triple &target = compilation.getDefaultToolChain().getTriple();
  llvm::Triple host(llvm::sys::getProcessTriple());
  return target.getArch() == host.getArch() && target.getOS() == host.getOS() &&
         target.isGNUEnvironment() && !target.isX32();
}

/// The folders come last, so that the user's own are searched first.
void completeLink(ArgStringList &args, const Compilation &compilation,
                  StringRef bundle) {
  auto inBundle = [&](const llvm::Twine &path) {
    return compilation.getArgs().MakeArgString(bundle + "/" + path);
  };
  if (has(args, "-lomp"))
    args.append({"-L", inBundle("openmp"), "-rpath", inBundle("openmp")});
  if (!systemLacks(compilation, "crtbegin.o"))
    return;
  for (const char *&argument : args)
    if (llvm::is_contained({"crtbegin.o", "crtbeginS.o", "crtbeginT.o",
                            "crtend.o", "crtendS.o"},
                           StringRef(argument)))
      argument = inBundle(llvm::Twine("gcc/") + argument);
  args.append({"-L", inBundle("gcc")});
}

} // namespace

void addBundledLibraries(Compilation &compilation) {
  std::string bundle =
      (llvm::sys::path::parent_path(compilation.getDriver().Dir) + "/lib/weft")
          .str();
  for (Command &job : compilation.getJobs()) {
    if (!job.getCreator().isLinkJob() || !targetsHost(compilation) ||
        !llvm::sys::fs::exists(bundle))
      continue;
    ArgStringList args = job.getArguments();
    completeLink(args, compilation, bundle);
    job.replaceArguments(std::move(args));
  }
}

void explainMissingLibc(const Compilation &compilation, const Command &failed) {
  const ArgStringList &args = failed.getArguments();
  bool readsHeaders =
      has(args, "-internal-externc-isystem") && !has(args, "-ffreestanding");
  if (!(readsHeaders || has(args, "crti.o")) ||
      !systemLacks(compilation, "crti.o"))
    return;
  clang::DiagnosticsEngine &diagnostics = compilation.getDriver().getDiags();
  diagnostics.Report(diagnostics.getCustomDiagID(
      clang::DiagnosticsEngine::Error,
      "the C library's development files for %0 are missing; install them "
      "%select{|(libc6-dev on Debian, glibc-devel on Fedora) }1"
      "or name their root with --sysroot"))
      << compilation.getDefaultToolChain().getTripleString()
      << targetsHost(compilation);
}

} // namespace weft
