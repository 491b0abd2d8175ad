// Locations, budgets, and the wording of what keeps a loop from being a kernel.
#include "frontend/lowering/Lowering.h"

#include "compiler/ir/Limits.h"

#include "clang/AST/StmtOpenMP.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace weft {

Lowering::Visit::Visit(Lowering &lowering, const Stmt *node)
    : location(lowering.ir.location),
      depth(lowering.depth, lowering.depth + 1) {
  if (!lowering.obstacle) {
    const auto *expr = dyn_cast<Expr>(node);
    lowering.ir.location =
        lowering.locate(expr ? expr->getExprLoc() : node->getBeginLoc());
  }
  if (++lowering.size > limits::regionSize)
    lowering.refuseSize("it is too large");
  if (lowering.depth > limits::syntaxDepth)
    lowering.refuseSize("its code is nested too deeply");
  isClear = !lowering.obstacle;
}

mlir::Location Lowering::locate(SourceLocation source) {
  const SourceManager &sources = ast.getSourceManager();
  source = sources.getFileLoc(source);
  PresumedLoc presumed = sources.getPresumedLoc(source);
  if (presumed.isInvalid())
    return ir.location;
  auto location =
      mlir::FileLineColLoc::get(ir.getContext(), presumed.getFilename(),
                                presumed.getLine(), presumed.getColumn());
  region.sources.add(location, source);
  return location;
}

std::string Lowering::sourceText(const Expr *expr) const {
  constexpr size_t longest = 60;
  std::string text = Lexer::getSourceText(
                         CharSourceRange::getTokenRange(expr->getSourceRange()),
                         ast.getSourceManager(), ast.getLangOpts())
                         .take_front(4 * longest)
                         .str();
  if (text.empty()) {
    llvm::raw_string_ostream stream(text);
    expr->printPretty(stream, nullptr, ast.getPrintingPolicy());
  }
  SmallVector<StringRef> words;
  llvm::SplitString(text, words);
  text = llvm::join(words, " ");
  return text.size() > longest ? text.substr(0, longest) + "..." : text;
}

void Lowering::refuse(StringRef tag, const Twine &what, const Twine &remedy) {
  if (obstacle)
    return;
  std::string where;
  if (auto location = ir.location->findInstanceOf<mlir::FileLineColLoc>())
    where = "line " + std::to_string(location.getLine());
  if (frame->caller)
    where += ", in '" + frame->function->getNameAsString() + "'";
  obstacle = {tag.str(), (what + " (" + where + "); " + remedy).str()};
}

void Lowering::refuseSize(const Twine &what) {
  refuse("TooLarge", what, "split it into simpler loops");
}

void Lowering::refuseConstruct(const Stmt *node) {
  if (obstacle)
    return;
  std::string what = "this kind of statement";
  if (isa<AsmStmt>(node))
    what = "inline assembly";
  else if (isa<IndirectGotoStmt>(node))
    what = "a computed 'goto'";
  else if (isa<OMPExecutableDirective>(node))
    what = "an OpenMP directive";
  else if (isa<SwitchCase>(node))
    what = "a 'case' label of a 'switch' around the loop";
  else if (const auto *expr = dyn_cast<Expr>(node))
    what = "'" + sourceText(expr) + "'";
  refuse("Construct", "kernels cannot hold " + what, "move it out of the loop");
}

mlir::Type Lowering::typeOf(QualType type) {
  if (mlir::Type scalar = scalarType(type, ast, ir.getContext()))
    return scalar;
  refuse("Type",
         "it computes with '" + type.getAsString(ast.getPrintingPolicy()) + "'",
         "use 'float', 'double', plain pointers or integers of up to 64 bits");
  return ir.getI64Type();
}

mlir::Value Lowering::placeholder(QualType type) {
  return ir.constant(typeOf(type), 0);
}

} // namespace weft
