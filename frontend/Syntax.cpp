// One view of all loop statements, and a walk over Clang's syntax trees.
#include "frontend/Syntax.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;

namespace weft {

static bool isLiteralFalse(const Expr *expr) {
  expr = expr->IgnoreParenImpCasts();
  if (const auto *integer = dyn_cast<IntegerLiteral>(expr))
    return integer->getValue().isZero();
  const auto *truth = dyn_cast<CXXBoolLiteralExpr>(expr);
  return truth && !truth->getValue();
}

std::optional<SourceLoop> matchLoop(const Stmt *statement) {
  SourceLoop loop;
  loop.simd = dyn_cast<OMPSimdDirective>(statement);
  if (loop.simd)
    statement = loop.simd->getRawStmt();
  if (const auto *attributed = dyn_cast<AttributedStmt>(statement)) {
    loop.attributes = attributed->getAttrs();
    statement = attributed->getSubStmt();
  }
  loop.statement = statement;
  if (const auto *counted = dyn_cast<ForStmt>(statement)) {
    loop.setup = {counted->getInit()};
    loop.testVariable = counted->getConditionVariableDeclStmt();
    loop.test = counted->getCond();
    loop.body = counted->getBody();
    loop.step = counted->getInc();
  } else if (const auto *range = dyn_cast<CXXForRangeStmt>(statement)) {
    loop.setup = {range->getInit(), range->getRangeStmt(),
                  range->getBeginStmt(), range->getEndStmt()};
    loop.test = range->getCond();
    loop.element = range->getLoopVarStmt();
    loop.body = range->getBody();
    loop.step = range->getInc();
  } else if (const auto *testsFirst = dyn_cast<WhileStmt>(statement)) {
    loop.testVariable = testsFirst->getConditionVariableDeclStmt();
    loop.test = testsFirst->getCond();
    loop.body = testsFirst->getBody();
  } else if (const auto *testsLast = dyn_cast<DoStmt>(statement)) {
    loop.test = testsLast->getCond();
    loop.body = testsLast->getBody();
    loop.testsLast = true;
    loop.repeats = !isLiteralFalse(loop.test);
  } else {
    return std::nullopt;
  }
  return loop;
}

bool walkSyntax(const Stmt *root,
                llvm::function_ref<bool(const Stmt *)> visit) {
  SmallVector<const Stmt *, 32> stack = {root};
  while (!stack.empty()) {
    const Stmt *next = stack.pop_back_val();
    if (!next)
      continue;
    if (!visit(next))
      return false;
    llvm::append_range(stack, next->children());
    if (const auto *captured = dyn_cast<CapturedStmt>(next))
      stack.push_back(captured->getCapturedStmt());
  }
  return true;
}

const VarDecl *namedVariable(const Stmt *statement) {
  const auto *reference = dyn_cast_or_null<DeclRefExpr>(statement);
  return reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
}

} // namespace weft
