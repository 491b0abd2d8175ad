// Chooses the loops that are offered as regions, and describes where they are.
#include "frontend/Regions.h"

#include "frontend/Splice.h"
#include "frontend/lowering/LowerRegion.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Basic/CodeGenOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <deque>

using namespace clang;

namespace weft {

/// Why no function of the file can have kernels, or "".
static StringRef findFileObstacle(const SourceFile &file) {
  const LangOptions &language = file.ast.getLangOpts();
  const CodeGenOptions &options = file.options;
  if (!language.Sanitize.empty() || options.hasSanitizeCoverage())
    return "a sanitizer must see every operation; build without -fsanitize";
  if (options.hasProfileInstr() || options.CoverageMapping ||
      !options.CoverageNotesFile.empty() || !options.CoverageDataFile.empty() ||
      options.InstrumentFunctions)
    return "instrumentation must see every branch and call; build without "
           "coverage, -fprofile-generate and -finstrument-functions";
  if (options.getProfileUse() != llvm::driver::ProfileNone ||
      !options.SampleProfileFile.empty())
    return "the profile describes the code without kernels; build without "
           "-fprofile-use";
  if (language.RoundingMath)
    return "the rounding mode may change; build without -frounding-math and "
           "-ffp-model=strict";
  if (language.getDefaultExceptionMode() != LangOptions::FPE_Ignore)
    return "floating-point exceptions must be exact; build without "
           "-ftrapping-math and -ffp-exception-behavior";
  if (language.getSignedOverflowBehavior() == LangOptions::SOB_Trapping)
    return "signed overflow must trap; build without -ftrapv";
  if (file.ast.getTargetInfo().getPointerWidth(LangAS::Default) != 64 ||
      language.OpenCL || language.CUDA || language.OpenMPIsTargetDevice)
    return "kernels are built for 64-bit CPUs only";
  return "";
}

/// Why `host` can have no kernels, or "".
static StringRef findFunctionObstacle(const Host &host) {
  const FunctionDecl &function = host.function;
  if (function.hasAttr<OptimizeNoneAttr>())
    return "the function is 'optnone'; remove the attribute";
  if (function.hasAttr<TargetAttr>() || function.isMultiVersion())
    return "the function chooses its own target; remove its 'target' or "
           "'target_clones' attribute";
  if (function.hasAttr<StrictFPAttr>())
    return "the function uses the floating-point environment; move the loop "
           "to a function without that pragma";
  if (host.uses.callsSetjmp)
    return "the function calls 'setjmp' or another that returns twice; move "
           "the loop to a function of its own";
  if (function.isConstexpr() || isLambdaCallOperator(&function))
    return "the function is 'constexpr' or a lambda; move the loop to an "
           "ordinary function";
  return "";
}

/// Whether Clang emits the body of `directive` as it is written.
static bool hasPlainBody(const OMPExecutableDirective &directive) {
  for (const auto *last : directive.getClausesOfKind<OMPLastprivateClause>())
    if (last->getKind() == OMPC_LASTPRIVATE_conditional)
      return false;
  return !directive.hasClausesOfKind<OMPOrderedClause>() &&
         isa<OMPParallelDirective, OMPForDirective, OMPParallelForDirective,
             OMPSimdDirective, OMPForSimdDirective, OMPParallelForSimdDirective,
             OMPSectionsDirective, OMPParallelSectionsDirective,
             OMPSectionDirective, OMPSingleDirective, OMPMasterDirective,
             OMPMaskedDirective, OMPCriticalDirective, OMPTaskDirective,
             OMPTaskLoopDirective, OMPTaskgroupDirective>(directive);
}

static Threading enter(const OMPExecutableDirective &directive,
                       Threading threading) {
  OpenMPDirectiveKind kind = directive.getDirectiveKind();
  threading.inDirective |= isa<CapturedStmt>(directive.getAssociatedStmt());
  if (isOpenMPParallelDirective(kind) || isOpenMPTaskingDirective(kind)) {
    threading.team = directive.getInnermostCapturedStmt()->getCapturedDecl();
    threading.privates.clear();
  }
  for (const OMPClause *clause : directive.clauses())
    if (isa<OMPPrivateClause, OMPFirstprivateClause, OMPLastprivateClause,
            OMPReductionClause>(clause))
      for (const Stmt *item : clause->children())
        threading.privates.push_back(namedVariable(item));
  return threading;
}

namespace {

constexpr llvm::StringLiteral dividedLoop =
    "its OpenMP directive divides the iterations; give each iteration a block "
    "of work in an inner loop";

struct Kernel {
  FunctionDecl *host;
  Stmt **position;
  SourceLocation keyword;
  std::string name;
  Signature signature;
};

class RegionFinder {
public:
  explicit RegionFinder(const SourceFile &file)
      : file(file), fileObstacle(findFileObstacle(file)) {}

  void search(FunctionDecl &next) {
    function = &next;
    host.reset();
    if (!isa<CoroutineBodyStmt>(next.getBody()))
      pushChildren(next.getBody(), {nullptr, &threadings.front(), 0});
    while (!work.empty())
      visit(work.pop_back_val());
  }

  std::vector<Kernel> kernels;

private:
  struct Item {
    Stmt **position;
    const Threading *threading;
    /// How many more levels of loops belong to the directive around them.
    unsigned directiveLoops;
  };

  void pushChildren(const Stmt *parent, Item item) {
    size_t first = work.size();
    for (Stmt *&child : const_cast<Stmt *>(parent)->children())
      if (child && !isa<LambdaExpr>(child))
        work.push_back({&child, item.threading, item.directiveLoops});
    std::reverse(work.begin() + first, work.end());
  }

  void visit(Item item) {
    std::optional<SourceLoop> loop = matchLoop(*item.position);
    if (loop && loop->repeats && !item.directiveLoops && offer(*loop, item))
      return;
    if (const auto *directive =
            dyn_cast<OMPExecutableDirective>(*item.position))
      return visitDirective(*directive, item);
    visitInside(*item.position, item, /*report=*/true);
  }

  void visitDirective(const OMPExecutableDirective &directive, Item item) {
    if (!hasPlainBody(directive) || file.ast.getLangOpts().OpenMPIRBuilder) {
      walkSyntax(&directive, [&](const Stmt *node) {
        std::optional<SourceLoop> loop = matchLoop(node);
        if (loop && loop->repeats && loop->statement == node)
          refuse(*loop, "OpenMPDirective",
                 "Clang rewrites the code under its OpenMP directive; move the "
                 "loop to a function of its own");
        return true;
      });
      return;
    }
    item.threading =
        &threadings.emplace_back(enter(directive, *item.threading));
    if (const auto *loops = dyn_cast<OMPLoopDirective>(&directive))
      item.directiveLoops = loops->getLoopsNumber();
    const Stmt *body = directive.getRawStmt();
    if (const auto *inner = dyn_cast<OMPExecutableDirective>(body))
      return visitDirective(*inner, item);
    if (std::optional<SourceLoop> loop = matchLoop(body);
        loop && loop->repeats && !isa<OMPSimdDirective>(directive))
      refuse(*loop, "OpenMPLoop",
             item.directiveLoops ? StringRef(dividedLoop)
                                 : "it is the whole body of an OpenMP "
                                   "directive; put braces around it");
    visitInside(body, item, /*report=*/false);
  }

  /// Goes on to the parts of a statement that stays where it is.
  void visitInside(const Stmt *statement, Item item, bool report) {
    std::optional<SourceLoop> loop = matchLoop(statement);
    if (loop && item.directiveLoops) {
      --item.directiveLoops;
      if (report)
        refuse(*loop, "OpenMPLoop", dividedLoop);
    }
    pushChildren(loop ? loop->statement : statement, item);
  }

  /// Returns whether `loop` became a kernel.
  bool offer(const SourceLoop &loop, Item item) {
    if (!fileObstacle.empty())
      return refuse(loop, "Options", fileObstacle);
    if (!host)
      host.emplace(*function);
    if (StringRef obstacle = findFunctionObstacle(*host); !obstacle.empty())
      return refuse(loop, "Function", obstacle);

    SourceLocation keyword = loop.statement->getBeginLoc();
    std::string name = uniqueName(keyword);
    auto lowered = lowerRegion(file, *host, *item.threading, loop, name);
    if (const auto *obstacle = std::get_if<Obstacle>(&lowered))
      return refuse(loop, obstacle->tag, obstacle->text);
    auto &[module, sources, signature] = std::get<LoweredRegion>(lowered);
    if (!file.client.offer(
            {name, std::move(module), function, keyword, std::move(sources)}))
      return false;
    kernels.push_back(
        {function, item.position, keyword, name, std::move(signature)});
    return true;
  }

  bool refuse(const SourceLoop &loop, StringRef tag, StringRef text) {
    file.client.refuse(
        {function, loop.statement->getBeginLoc(), tag.str(), text.str()});
    return false;
  }

  std::string uniqueName(SourceLocation keyword) {
    std::string owner = function->getNameAsString();
    llvm::erase_if(owner, [](char c) { return !llvm::isAlnum(c) && c != '_'; });
    unsigned line = file.ast.getSourceManager().getPresumedLineNumber(keyword);
    std::string name = "weft." + owner + "." + std::to_string(line);
    unsigned earlier = names[name]++;
    return earlier ? name + "." + std::to_string(earlier) : name;
  }

  const SourceFile &file;
  StringRef fileObstacle;
  FunctionDecl *function = nullptr;
  /// Analyzed at the function's first loop.
  std::optional<Host> host;
  SmallVector<Item> work;
  std::deque<Threading> threadings{1};
  llvm::StringMap<unsigned> names;
};

} // namespace

void spliceKernels(ArrayRef<FunctionDecl *> functions, const SourceFile &file) {
  RegionFinder finder(file);
  for (FunctionDecl *function : functions)
    finder.search(*function);
  // Not before now, for callers inline a helper's original loops.
  for (const Kernel &kernel : finder.kernels)
    *kernel.position =
        spliceKernel(*kernel.host, *kernel.position, kernel.keyword,
                     kernel.name, kernel.signature);
}

} // namespace weft
