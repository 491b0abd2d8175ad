// Runs Clang's driver with weft's defaults, and passes options on to its jobs.
#include "compiler/driver/Driver.h"

#include "compiler/driver/Libraries.h"
#include "compiler/driver/Options.h"
#include "compiler/driver/Reporter.h"
#include "compiler/driver/Support.h"

#include "absl/strings/str_replace.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Basic/Stack.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Options.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

namespace opt = clang::driver::options;
namespace path = llvm::sys::path;
using clang::driver::Command;
using clang::driver::Compilation;
using llvm::StringRef;

namespace weft {
namespace {

using Arguments = llvm::SmallVector<const char *, 0>;

constexpr llvm::StringLiteral version = "0.1.0";

/// LLVM's own idea of the host names the distribution that built it as vendor.
llvm::Triple systemTriple() {
  llvm::Triple triple(llvm::sys::getProcessTriple());
  triple.setVendor(llvm::Triple::UnknownVendor);
  return triple;
}

/// `argv` is a whole command line, whose first argument names the job.
int runJob(llvm::SmallVectorImpl<const char *> &argv) {
  auto args = llvm::ArrayRef(argv).drop_front(2);
  return StringRef(argv[1]) == "-cc1" ? runCompileJob(argv[0], args)
                                      : runAssembleJob(args);
}

/// The arguments that a name such as `aarch64-linux-gnu-weft++` stands for.
Arguments argumentsOfName(StringRef program, llvm::StringSaver &saver) {
  clang::driver::ParsedClangName name =
      clang::driver::ToolChain::getTargetAndModeFromProgramName(
          absl::StrReplaceAll(path::filename(program), {{"weft", "clang"}}));
  Arguments args;
  if (name.DriverMode)
    args.push_back(name.DriverMode);
  if (name.TargetIsValid)
    args.push_back(saver.save("--target=" + name.TargetPrefix).data());
  return args;
}

/// The system's linker knows one architecture, and has no plugin for weft's
/// version of LLVM.
bool needsOwnLinker(const llvm::opt::ArgList &args) {
  if (args.hasArg(opt::OPT_fuse_ld_EQ, opt::OPT_ld_path_EQ))
    return false;
  llvm::Triple target(
      args.getLastArgValue(opt::OPT_target, systemTriple().str()));
  return target.getArch() != systemTriple().getArch() ||
         args.hasFlag(opt::OPT_flto_EQ, opt::OPT_fno_lto, false) ||
         !llvm::sys::findProgramByName("ld");
}

/// Arguments that go before the user's, who may so override them.
Arguments defaultArguments(const llvm::opt::ArgList &args,
                           const Options &options) {
  Arguments defaults;
  if (needsOwnLinker(args))
    defaults.append({"--start-no-unused-arguments", "-fuse-ld=lld",
                     "--end-no-unused-arguments"});
  if (options.emit != Emit::Code) {
    defaults.append({"-Qunused-arguments", "-S", "-O2"});
    if (!args.hasArg(opt::OPT_o))
      defaults.append({"-o", "-"});
  }
  return defaults;
}

void passToCompileJobs(llvm::ArrayRef<const char *> options,
                       Compilation &compilation) {
  for (Command &job : compilation.getJobs()) {
    llvm::opt::ArgStringList args = job.getArguments();
    if (args.empty() || StringRef(args.front()) != "-cc1")
      continue;
    args.insert(args.begin() + 1, options.begin(), options.end());
    job.replaceArguments(std::move(args));
  }
}

int execute(clang::driver::Driver &driver, Compilation &compilation) {
  llvm::SmallVector<std::pair<int, const Command *>> failures;
  int status = driver.ExecuteCompilation(compilation, failures);
  for (auto [code, job] : failures) {
    // A signal gives a negative code in a child, and 128 more than its number
    // in this process.
    if (code < 0 || code == internalErrorStatus || code > 128) {
      driver.generateCompilationDiagnostics(compilation, *job);
      break;
    }
  }
  if (!failures.empty())
    explainMissingLibc(compilation, *failures.front().second);
  if (status == 0 && !failures.empty())
    status = failures.front().first;
  return status < 0 ? 1 : status;
}

int runDriver(const char *program, Arguments args, StringRef toolchain,
              clang::DiagnosticsEngine &diagnostics) {
  llvm::opt::Visibility visibility(opt::ClangOption);
  Options options = takeOptions(args, visibility, diagnostics);
  if (diagnostics.hasErrorOccurred())
    return 1;

  unsigned missingIndex = 0, missingCount = 0;
  llvm::opt::InputArgList given = clang::driver::getDriverOptTable().ParseArgs(
      args, missingIndex, missingCount, visibility);
  Reporter reporter(options, diagnostics);
  if (!options.records.empty() && !given.hasArg(opt::OPT_INPUT))
    return reporter.write();
  if (given.hasArg(opt::OPT_help, opt::OPT__help_hidden))
    printOptionHelp(llvm::outs());
  else if (given.hasArg(opt::OPT__version))
    llvm::outs() << "weft, based on ";
  if (options.dispatch.empty() &&
      !given.hasArg(opt::OPT_march_EQ, opt::OPT_mcpu_EQ))
    options.spellings.push_back("--dispatch=auto");

  std::string executable = llvm::sys::fs::getMainExecutable(
      program, reinterpret_cast<void *>(&runWeft));
  clang::driver::Driver driver(executable, systemTriple().str(), diagnostics,
                               "Clang's options");
  // In a build tree, Clang's headers and libraries are still the toolchain's,
  // and weft's own header is beside the program.
  std::string ownHeaders = "-idirafter" + driver.Dir + "/include";
  if (!toolchain.empty() && !llvm::sys::fs::exists(driver.ResourceDir)) {
    driver.ResourceDir = clang::driver::Driver::GetResourcesPath(
        (toolchain + "/bin/clang").str());
    options.spellings.push_back(ownHeaders.c_str());
  }
  if (given.hasFlag(opt::OPT_fintegrated_cc1, opt::OPT_fno_integrated_cc1,
                    true)) {
    driver.CC1Main = runJob;
    llvm::CrashRecoveryContext::Enable();
  }

  Arguments argv = {program};
  argv.append(defaultArguments(given, options));
  argv.append(args);
  std::unique_ptr<Compilation> compilation(driver.BuildCompilation(argv));
  if (!compilation || compilation->containsError())
    return 1;
  // This comes last because Meson takes the first number for Clang's version.
  if (given.hasArg(opt::OPT__version))
    llvm::outs() << "weft version: " << version << '\n';
  passToCompileJobs(options.spellings, *compilation);
  addBundledLibraries(*compilation);
  reporter.listenTo(*compilation);
  int status = execute(driver, *compilation);
  return status == 0 ? reporter.write() : status;
}

} // namespace

int runWeft(int argc, const char **argv, StringRef toolchain) {
  clang::noteBottomOfStack();
  llvm::InitLLVM llvmScope(argc, argv);
  llvm::setBugReportMsg("Please report this crash to weft's maintainers, with "
                        "the text and the files below.\n");
  if (llvm::sys::Process::FixupStandardFileDescriptors())
    return 1;
  Arguments args(argv, argv + argc);
  StringRef name = path::filename(argv[0]);
  if (name == "ld.lld")
    return runLinker(args);
  initializeTargets();

  llvm::BumpPtrAllocator allocator;
  if (llvm::Error error = clang::driver::expandResponseFiles(
          args, /*ClangCLMode=*/false, allocator)) {
    llvm::errs() << name << ": error: " << toString(std::move(error)) << '\n';
    return 1;
  }
  if (args.size() > 1 &&
      llvm::is_contained({"-cc1", "-cc1as"}, StringRef(args[1])))
    return runJob(args);

  llvm::StringSaver saver(allocator);
  CommandLineDiagnostics diagnostics(name, args);
  Arguments all = argumentsOfName(argv[0], saver);
  all.append(args.begin() + 1, args.end());
  return runDriver(argv[0], std::move(all), toolchain, diagnostics.engine());
}

} // namespace weft
