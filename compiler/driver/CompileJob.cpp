// Compiles one file: Clang's frontend, with kernels wherever it generates code.
#include "compiler/driver/Driver.h"
#include "compiler/driver/KernelAction.h"
#include "compiler/driver/Options.h"
#include "compiler/driver/Support.h"

#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/CodeGen/ObjectFilePCHContainerWriter.h"
#include "clang/Driver/Options.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Serialization/ObjectFilePCHContainerReader.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/Timer.h"

using clang::CompilerInstance;

namespace weft {
namespace {

void reportFatalError(void *diagnostics, const char *message, bool isCrash) {
  static_cast<clang::DiagnosticsEngine *>(diagnostics)
          ->Report(clang::diag::err_fe_error_backend)
      << message;
  // This removes unfinished output files.
  llvm::sys::RunInterruptHandlers();
  llvm::sys::Process::Exit(isCrash ? internalErrorStatus : 1);
}

/// Reads the arguments into `compiler`, and gives it its diagnostics.
Options configure(CompilerInstance &compiler, const char *program,
                  llvm::ArrayRef<const char *> given) {
  // The arguments say how to print diagnostics, so their own have to wait.
  clang::DiagnosticOptions defaults;
  clang::TextDiagnosticBuffer held;
  clang::DiagnosticsEngine early(new clang::DiagnosticIDs, defaults, &held,
                                 /*ShouldOwnClient=*/false);
  llvm::SmallVector<const char *> args(given);
  Options options = takeOptions(
      args, llvm::opt::Visibility(clang::driver::options::CC1Option), early);
  clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), args,
                                            early, program);
  compiler.createDiagnostics(*llvm::vfs::getRealFileSystem());
  held.FlushDiagnostics(compiler.getDiagnostics());

  clang::PCHContainerOperations &containers =
      *compiler.getPCHContainerOperations();
  containers.registerWriter(
      std::make_unique<clang::ObjectFilePCHContainerWriter>());
  containers.registerReader(
      std::make_unique<clang::ObjectFilePCHContainerReader>());
  return options;
}

/// Answers --print-supported-cpus, and --print-supported-extensions
/// with LLVM's own tables.
void describeTarget(CompilerInstance &compiler) {
  const std::string &triple = compiler.getTargetOpts().Triple;
  std::string error;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target) {
    compiler.getDiagnostics().Report(
        clang::diag::err_fe_unable_to_create_target)
        << error;
    return;
  }
  bool onlyCpus = compiler.getFrontendOpts().PrintSupportedCPUs;
  std::unique_ptr<llvm::MCSubtargetInfo> printsAsItIsMade(
      target->createMCSubtargetInfo(triple, "",
                                    onlyCpus ? "+cpuhelp" : "+help"));
}

void writeTimeTrace(CompilerInstance &compiler) {
  if (auto out = compiler.createOutputFile(
          compiler.getFrontendOpts().TimeTracePath, /*Binary=*/false,
          /*RemoveFileOnSignal=*/false, /*UseTemporary=*/false))
    llvm::timeTraceProfilerWrite(*out);
  llvm::timeTraceProfilerCleanup();
  compiler.clearOutputFiles(/*EraseFiles=*/false);
}

bool compile(CompilerInstance &compiler, const Options &options) {
  std::optional<llvm::TimeRegion> timing;
  if (compiler.getCodeGenOpts().TimePasses) {
    compiler.createFrontendTimer();
    timing.emplace(compiler.getFrontendTimer());
  }
  if (!needsKernelAction(compiler.getFrontendOpts(), options))
    return clang::ExecuteCompilerInvocation(&compiler);
  compiler.LoadRequestedPlugins();
  setLlvmOptions(compiler.getFrontendOpts().LLVMArgs);
  std::unique_ptr<clang::FrontendAction> action =
      createKernelAction(compiler, options);
  if (compiler.getDiagnostics().hasErrorOccurred())
    return false;
  bool succeeded = compiler.ExecuteAction(*action);
  if (compiler.getFrontendOpts().DisableFree)
    llvm::BuryPointer(std::move(action));
  return succeeded;
}

} // namespace

int runCompileJob(const char *program, llvm::ArrayRef<const char *> args) {
  auto compiler = std::make_unique<CompilerInstance>();
  Options options = configure(*compiler, program, args);
  clang::DiagnosticsEngine &diagnostics = compiler->getDiagnostics();
  const clang::FrontendOptions &frontend = compiler->getFrontendOpts();
  if (frontend.PrintSupportedCPUs || frontend.PrintSupportedExtensions) {
    describeTarget(*compiler);
    return diagnostics.hasErrorOccurred();
  }
  if (frontend.PrintEnabledExtensions)
    diagnostics.Report(clang::diag::err_drv_unsupported_opt)
        << "--print-enabled-extensions";
  if (diagnostics.hasErrorOccurred()) {
    diagnostics.getClient()->finish();
    return 1;
  }

  llvm::ScopedFatalErrorHandler handler(reportFatalError, &diagnostics);
  if (!frontend.TimeTracePath.empty())
    llvm::timeTraceProfilerInitialize(frontend.TimeTraceGranularity, program,
                                      frontend.TimeTraceVerbose);
  bool succeeded = compile(*compiler, options);
  llvm::TimerGroup::printAll(llvm::errs());
  llvm::TimerGroup::clearAll();
  if (llvm::timeTraceProfilerEnabled())
    writeTimeTrace(*compiler);

  if (frontend.DisableFree)
    llvm::BuryPointer(std::move(compiler));
  return succeeded ? 0 : 1;
}

} // namespace weft
