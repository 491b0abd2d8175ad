// Gathers the verdicts of compile jobs and record files into one page.
#include "compiler/driver/Reporter.h"

#include "compiler/driver/Options.h"
#include "compiler/report/Page.h"

#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Options.h"

using clang::DiagnosticsEngine;

namespace weft {

static bool generatesCode(const clang::driver::Command &job) {
  using clang::driver::Action;
  llvm::ArrayRef<const char *> args = job.getArguments();
  return !args.empty() && llvm::StringRef(args.front()) == "-cc1" &&
         job.getSource().getKind() != Action::PreprocessJobClass &&
         job.getSource().getType() != clang::driver::types::TY_Nothing;
}

Reporter::Reporter(const Options &options, DiagnosticsEngine &diagnostics)
    : options(options), diagnostics(diagnostics), recordFiles(options.records) {
}

void Reporter::listenTo(clang::driver::Compilation &compilation) {
  const llvm::opt::DerivedArgList &given = compilation.getArgs();
  if (options.report.empty() ||
      given.hasArg(clang::driver::options::OPT__HASH_HASH_HASH))
    return;
  for (clang::driver::Command &job : compilation.getJobs()) {
    if (!generatesCode(job))
      continue;
    std::string path = compilation.getDriver().GetTemporaryPath("weft", "yaml");
    temporaries.emplace_back(path);
    recordFiles.push_back(path);
    llvm::opt::ArgStringList args = job.getArguments();
    args.insert(args.begin() + 1, given.MakeArgString(verdictFileFlag + path));
    job.replaceArguments(std::move(args));
  }
  // A link with the same flags must not empty the page that a compilation
  // wrote.
  if (recordFiles.empty() &&
      !given.hasArg(clang::driver::options::OPT_Qunused_arguments))
    diagnostics.Report(clang::diag::warn_drv_unused_argument)
        << "--report=" + options.report;
}

int Reporter::write() {
  if (recordFiles.empty())
    return 0;
  std::vector<Record> records;
  for (const std::string &path : recordFiles)
    if (llvm::Error error = readRecords(path, records))
      return fail(std::move(error));
  if (llvm::Error error =
          llvm::writeToOutput(options.report, [&](llvm::raw_ostream &out) {
            writePage(records, out);
            return llvm::Error::success();
          }))
    return fail(std::move(error));
  return 0;
}

int Reporter::fail(llvm::Error error) {
  diagnostics.Report(diagnostics.getCustomDiagID(DiagnosticsEngine::Error,
                                                 "cannot make the report: %0"))
      << llvm::StringRef(toString(std::move(error))).trim();
  return 1;
}

} // namespace weft
