// Sets up diagnostics, targets and LLVM's options.
#include "compiler/driver/Support.h"

#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace weft {

CommandLineDiagnostics::CommandLineDiagnostics(
    llvm::StringRef program, llvm::ArrayRef<const char *> args)
    : options(clang::CreateAndPopulateDiagOpts(args)),
      diagnostics(new clang::DiagnosticIDs, *options) {
  // These mappings name source files, and the compile job reads them.
  options->DiagnosticSuppressionMappingsFile.clear();
  auto printer =
      std::make_unique<clang::TextDiagnosticPrinter>(llvm::errs(), *options);
  printer->setPrefix(program.str());
  diagnostics.setClient(printer.release());
  clang::ProcessWarningOptions(diagnostics, *options,
                               *llvm::vfs::getRealFileSystem(),
                               /*ReportDiags=*/false);
}

void initializeTargets() {
#define WEFT_INITIALIZE(NAME)                                                  \
  LLVMInitialize##NAME##TargetInfo();                                          \
  LLVMInitialize##NAME##Target();                                              \
  LLVMInitialize##NAME##TargetMC();                                            \
  LLVMInitialize##NAME##AsmPrinter();                                          \
  LLVMInitialize##NAME##AsmParser()
  WEFT_INITIALIZE(X86);
  WEFT_INITIALIZE(AArch64);
  WEFT_INITIALIZE(RISCV);
#undef WEFT_INITIALIZE
}

void setLlvmOptions(llvm::ArrayRef<std::string> values) {
  if (values.empty())
    return;
  std::vector<const char *> argv = {"weft (LLVM option parsing)"};
  for (const std::string &value : values)
    argv.push_back(value.c_str());
  llvm::cl::ParseCommandLineOptions(argv.size(), argv.data());
}

} // namespace weft
