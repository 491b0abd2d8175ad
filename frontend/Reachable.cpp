// Finds the functions of a file that Clang is going to emit.
#include "frontend/Reachable.h"

#include "frontend/Syntax.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace weft {

using DeclSet = llvm::SetVector<const Decl *>;

static void addDefinition(const Decl *declaration, DeclSet &reached) {
  const Decl *definition = nullptr;
  if (const auto *function = dyn_cast<FunctionDecl>(declaration))
    definition = function->getDefinition();
  else if (const auto *variable = dyn_cast<VarDecl>(declaration);
           variable && variable->isFileVarDecl())
    definition = variable->getDefinition();
  if (definition && !definition->isTemplated())
    reached.insert(definition);
}

static void addRoots(ASTContext &ast, const Decl *declaration,
                     DeclSet &reached) {
  if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(declaration)) {
    for (const Decl *member : cast<DeclContext>(declaration)->decls())
      addRoots(ast, member, reached);
    return;
  }
  if (!isa<FunctionDecl, VarDecl>(declaration) || declaration->isTemplated())
    return;
  // No expression names these where they are called.
  const auto *method = dyn_cast<CXXMethodDecl>(declaration);
  bool isCalledImplicitly =
      method && method->isUsed() &&
      (method->isVirtual() || isa<CXXDestructorDecl>(method));
  if (isCalledImplicitly || ast.DeclMustBeEmitted(declaration))
    addDefinition(declaration, reached);
}

static void addMentioned(const Stmt *code, DeclSet &reached) {
  walkSyntax(code, [&](const Stmt *part) {
    if (const auto *reference = dyn_cast<DeclRefExpr>(part))
      addDefinition(reference->getDecl(), reached);
    else if (const auto *member = dyn_cast<MemberExpr>(part))
      addDefinition(member->getMemberDecl(), reached);
    else if (const auto *construction = dyn_cast<CXXConstructExpr>(part))
      addDefinition(construction->getConstructor(), reached);
    return true;
  });
}

std::vector<FunctionDecl *>
reachableFunctions(ASTContext &ast, ArrayRef<const Decl *> declarations) {
  DeclSet reached;
  for (const Decl *declaration : declarations)
    addRoots(ast, declaration, reached);

  std::vector<FunctionDecl *> functions;
  for (size_t next = 0; next < reached.size(); ++next) {
    const auto *function = dyn_cast<FunctionDecl>(reached[next]);
    if (!function) {
      addMentioned(cast<VarDecl>(reached[next])->getInit(), reached);
    } else if (function->doesThisDeclarationHaveABody()) {
      functions.push_back(const_cast<FunctionDecl *>(function));
      addMentioned(function->getBody(), reached);
      if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
        for (const CXXCtorInitializer *initializer : constructor->inits())
          addMentioned(initializer->getInit(), reached);
    }
  }
  llvm::erase_if(functions, [](const FunctionDecl *function) {
    return function->getLocation().isInvalid();
  });
  llvm::stable_sort(functions, [&](const Decl *a, const Decl *b) {
    return ast.getSourceManager().isBeforeInTranslationUnit(a->getLocation(),
                                                            b->getLocation());
  });
  return functions;
}

} // namespace weft
