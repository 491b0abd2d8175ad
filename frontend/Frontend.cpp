// Holds a file back from Clang's code generator until its regions are settled.
#include "frontend/Frontend.h"

#include "frontend/Pragmas.h"
#include "frontend/Reachable.h"
#include "frontend/Regions.h"

#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"

using namespace clang;

namespace weft {
namespace {

/// Clang emits a function as soon as it is parsed, which is before the helpers
/// that are defined after it can be inlined.
class Frontend : public MultiplexConsumer {
public:
  Frontend(CompilerInstance &compiler,
           std::unique_ptr<ASTConsumer> codeGenerator, FrontendClient client)
      : MultiplexConsumer(std::move(codeGenerator)), compiler(compiler),
        client(std::move(client)), pragmas(compiler.getPreprocessor()) {}

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    llvm::append_range(declarations, group);
    hold(&ASTConsumer::HandleTopLevelDecl, group);
    return true;
  }
  void HandleInterestingDecl(DeclGroupRef group) override {
    llvm::append_range(declarations, group);
    hold(&ASTConsumer::HandleInterestingDecl, group);
  }
  void HandleInlineFunctionDefinition(FunctionDecl *function) override {
    declarations.push_back(function);
    hold(&ASTConsumer::HandleInlineFunctionDefinition, function);
  }
  void HandleTagDeclDefinition(TagDecl *tag) override {
    hold(&ASTConsumer::HandleTagDeclDefinition, tag);
  }
  void HandleTagDeclRequiredDefinition(const TagDecl *tag) override {
    hold(&ASTConsumer::HandleTagDeclRequiredDefinition, tag);
  }
  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *function) override {
    hold(&ASTConsumer::HandleCXXImplicitFunctionInstantiation, function);
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *variable) override {
    hold(&ASTConsumer::HandleCXXStaticMemberVarInstantiation, variable);
  }
  void HandleTopLevelDeclInObjCContainer(DeclGroupRef group) override {
    hold(&ASTConsumer::HandleTopLevelDeclInObjCContainer, group);
  }
  void HandleImplicitImportDecl(ImportDecl *import) override {
    hold(&ASTConsumer::HandleImplicitImportDecl, import);
  }
  void CompleteTentativeDefinition(VarDecl *variable) override {
    hold(&ASTConsumer::CompleteTentativeDefinition, variable);
  }
  void CompleteExternalDeclaration(DeclaratorDecl *declaration) override {
    hold(&ASTConsumer::CompleteExternalDeclaration, declaration);
  }
  void AssignInheritanceModel(CXXRecordDecl *record) override {
    hold(&ASTConsumer::AssignInheritanceModel, record);
  }
  void HandleVTable(CXXRecordDecl *record) override {
    hold(&ASTConsumer::HandleVTable, record);
  }

  void HandleTranslationUnit(ASTContext &ast) override {
    if (!compiler.getDiagnostics().hasErrorOccurred())
      spliceKernels(reachableFunctions(ast, declarations),
                    {ast, compiler.getCodeGenOpts(), pragmas, client});
    isReleased = true;
    for (const std::function<void()> &callback : held)
      callback();
    MultiplexConsumer::HandleTranslationUnit(ast);
  }

private:
  /// Generating code can load more declarations from a precompiled header.
  template <typename Result, typename Argument>
  void hold(Result (ASTConsumer::*callback)(Argument), Argument argument) {
    auto forward = [=, this] { (*Consumers.front().*callback)(argument); };
    if (isReleased)
      forward();
    else
      held.push_back(forward);
  }

  CompilerInstance &compiler;
  FrontendClient client;
  Pragmas pragmas;
  std::vector<const Decl *> declarations;
  std::vector<std::function<void()>> held;
  bool isReleased = false;
};

} // namespace

std::unique_ptr<ASTConsumer>
createFrontend(CompilerInstance &compiler,
               std::unique_ptr<ASTConsumer> codeGenerator,
               FrontendClient client) {
  return std::make_unique<Frontend>(compiler, std::move(codeGenerator),
                                    std::move(client));
}

} // namespace weft
