// Writes verdicts as Clang's remarks and as LLVM's optimization records.
#include "compiler/driver/Verdicts.h"

#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Remarks/RemarkStreamer.h"

namespace weft {
namespace {

constexpr llvm::StringLiteral passName = "weft";

std::string messageOf(const Verdict &verdict) {
  return verdict.vectorized ? verdict.text
                            : "loop not vectorized: " + verdict.text;
}

void print(const Verdict &verdict, clang::CompilerInstance &compiler) {
  const clang::CodeGenOptions &options = compiler.getCodeGenOpts();
  const auto &filter = verdict.vectorized ? options.OptimizationRemark
                                          : options.OptimizationRemarkMissed;
  unsigned kind =
      verdict.vectorized
          ? clang::diag::remark_fe_backend_optimization_remark
          : clang::diag::remark_fe_backend_optimization_remark_missed;
  if (filter.patternMatches(passName))
    compiler.getDiagnostics().Report(verdict.loop, kind)
        << clang::AddFlagValue(passName) << messageOf(verdict);
}

void write(const Verdict &verdict, const clang::SourceManager &sources,
           llvm::remarks::RemarkStreamer &record) {
  using llvm::remarks::Type;
  clang::PresumedLoc place = sources.getPresumedLoc(verdict.loop);
  std::string message = messageOf(verdict);
  llvm::remarks::Remark remark;
  remark.RemarkType = verdict.vectorized ? Type::Passed : Type::Missed;
  remark.PassName = passName;
  remark.RemarkName = verdict.tag;
  remark.FunctionName = verdict.function;
  remark.Loc = {place.getFilename(), place.getLine(), place.getColumn()};
  remark.Args.push_back({"String", message, std::nullopt});
  record.getSerializer().emit(remark);
}

} // namespace

void Verdicts::add(const Verdict &verdict) {
  Verdict &kept = byLoop.try_emplace(verdict.loop, verdict).first->second;
  if (verdict.vectorized && !kept.vectorized)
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
  llvm::stable_sort(sorted, [&](const Verdict *a, const Verdict *b) {
    return sources.isBeforeInTranslationUnit(a->loop, b->loop);
  });
  for (const Verdict *verdict : sorted) {
    print(*verdict, compiler);
    if (record && record->matchesFilter(passName))
      write(*verdict, sources, *record);
  }
}

} // namespace weft
