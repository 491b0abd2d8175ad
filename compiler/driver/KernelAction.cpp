// Puts weft's frontend before Clang's code generator, and its kernels after.
#include "compiler/driver/KernelAction.h"

#include "backend/dispatch/Runtime.h"
#include "compiler/driver/KernelBuilder.h"

#include "clang/CodeGen/CodeGenAction.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/FrontendTool/Utils.h"

using clang::CompilerInstance;

namespace weft {
namespace {

bool buildsKernels(const clang::CodeGenOptions &options) {
  return options.OptimizationLevel >= 2 && !options.OptimizeSize;
}

/// Offers the file's regions to a builder before the wrapped action sees them.
class RegionAction : public clang::WrapperFrontendAction {
public:
  RegionAction(std::unique_ptr<clang::FrontendAction> wrapped,
               const Options &options)
      : WrapperFrontendAction(std::move(wrapped)), options(options) {}

protected:
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(CompilerInstance &compiler, llvm::StringRef file) override {
    builder.emplace(compiler, options);
    auto consumer = WrapperFrontendAction::CreateASTConsumer(compiler, file);
    if (!consumer || !options.enabled ||
        !buildsKernels(compiler.getCodeGenOpts()))
      return consumer;
    return createFrontend(compiler, std::move(consumer), builder->client());
  }

  const Options &options;
  std::optional<KernelBuilder> builder;
};

class CodeAction : public RegionAction {
public:
  using RegionAction::RegionAction;

protected:
  void ExecuteAction() override {
    clang::CodeGenOptions &codeGen = getCompilerInstance().getCodeGenOpts();
    codeGen.VerifyModule |= options.verify;
    // This callback is Clang's one hook between a finished module and its
    // optimization. It links at once rather than add a pass, because the first
    // job of -save-temps runs no passes.
    codeGen.PassBuilderCallbacks.push_back([this](llvm::PassBuilder &) {
      llvm::Module &host = *dynamic_cast<clang::CodeGenAction &>(*WrappedAction)
                                .getCodeGenerator()
                                ->GetModule();
      builder->linkInto(host);
      linkRuntime(host);
    });
    WrapperFrontendAction::ExecuteAction();
    codeGen.PassBuilderCallbacks.pop_back();
  }
};

class StageAction : public RegionAction {
public:
  explicit StageAction(const Options &options)
      : RegionAction(std::make_unique<clang::SyntaxOnlyAction>(), options) {}

protected:
  void ExecuteAction() override {
    WrapperFrontendAction::ExecuteAction();
    if (auto out =
            getCompilerInstance().createDefaultOutputFile(/*Binary=*/false))
      builder->printStage(*out);
  }
};

} // namespace

bool needsKernelAction(const clang::FrontendOptions &job,
                       const Options &options) {
  using namespace clang::frontend;
  return (options.enabled || options.emit != Emit::Code) && !job.ShowHelp &&
         !job.ShowVersion &&
         job.DashX.getLanguage() != clang::Language::LLVM_IR &&
         llvm::is_contained({EmitAssembly, EmitBC, EmitLLVM, EmitLLVMOnly,
                             EmitCodeGenOnly, EmitObj},
                            job.ProgramAction);
}

std::unique_ptr<clang::FrontendAction>
createKernelAction(CompilerInstance &compiler, const Options &options) {
  if (options.emit != Emit::Code)
    return std::make_unique<StageAction>(options);
  std::unique_ptr<clang::FrontendAction> action =
      clang::CreateFrontendAction(compiler);
  // Options such as -ast-merge hide the code generator inside another action.
  if (!dynamic_cast<clang::CodeGenAction *>(action.get()))
    return action;
  return std::make_unique<CodeAction>(std::move(action), options);
}

} // namespace weft
