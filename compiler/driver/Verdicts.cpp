// Writes verdicts as Clang's remarks and as LLVM's optimization records.
#include "compiler/driver/Verdicts.h"

#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Remarks/RemarkStreamer.h"
#include "llvm/Remarks/YAMLRemarkSerializer.h"

namespace weft {
namespace {

void print(const Verdict &verdict, clang::CompilerInstance &compiler) {
  const clang::CodeGenOptions &options = compiler.getCodeGenOpts();
  bool vectorized = verdict.finding.vectorized;
  const auto &filter = vectorized ? options.OptimizationRemark
                                  : options.OptimizationRemarkMissed;
  unsigned kind =
      vectorized ? clang::diag::remark_fe_backend_optimization_remark
                 : clang::diag::remark_fe_backend_optimization_remark_missed;
  if (filter.patternMatches(remarkPass))
    compiler.getDiagnostics().Report(verdict.loop, kind)
        << clang::AddFlagValue(remarkPass) << verdict.finding.message();
}

Record recordOf(const Verdict &verdict, clang::CompilerInstance &compiler) {
  const clang::SourceManager &sources = compiler.getSourceManager();
  clang::PresumedLoc place = sources.getPresumedLoc(verdict.loop);
  // After a line marker that names a file, the place has no buffer.
  clang::FileID file = place.getFileID();
  return {compiler.getCodeGenOpts().DebugCompilationDir,
          place.getFilename(),
          file.isValid() ? checksumOf(sources.getBufferData(file)) : "",
          place.getLine(),
          place.getColumn(),
          verdict.finding};
}

void writeFile(llvm::ArrayRef<const Verdict *> verdicts, llvm::StringRef path,
               clang::CompilerInstance &compiler) {
  llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream &out) {
    llvm::remarks::YAMLRemarkSerializer yaml(
        out, llvm::remarks::SerializerMode::Separate);
    for (const Verdict *verdict : verdicts)
      writeRecord(recordOf(*verdict, compiler), yaml);
    return llvm::Error::success();
  });
  if (error)
    compiler.getDiagnostics().Report(clang::diag::err_fe_unable_to_open_output)
        << path << toString(std::move(error));
}

} // namespace

void Verdicts::add(const Verdict &verdict) {
  Verdict &kept = byLoop.try_emplace(verdict.loop, verdict).first->second;
  if (verdict.finding.vectorized && !kept.finding.vectorized)
    kept = verdict;
}

void Verdicts::addAll(llvm::ArrayRef<Verdict> verdicts) {
  for (const Verdict &verdict : verdicts)
    add(verdict);
}

void Verdicts::report(clang::CompilerInstance &compiler,
                      llvm::remarks::RemarkStreamer *record) const {
  const clang::SourceManager &sources = compiler.getSourceManager();
  auto sorted = llvm::to_vector(
      llvm::make_pointer_range(llvm::make_second_range(byLoop)));
  // The user can do nothing about the loops of libc's inline functions.
  llvm::erase_if(sorted, [&](const Verdict *verdict) {
    return !verdict->finding.vectorized &&
           sources.isInSystemHeader(verdict->loop);
  });
  llvm::stable_sort(sorted, [&](const Verdict *a, const Verdict *b) {
    return sources.isBeforeInTranslationUnit(a->loop, b->loop);
  });
  for (const Verdict *verdict : sorted) {
    print(*verdict, compiler);
    if (record && record->matchesFilter(remarkPass))
      writeRecord(recordOf(*verdict, compiler), record->getSerializer());
  }
  if (!file.empty())
    writeFile(sorted, file, compiler);
}

} // namespace weft
