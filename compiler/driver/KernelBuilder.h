// Carries one file's regions from the frontend to the host's module.
#pragma once

#include "backend/dispatch/KernelLinker.h"
#include "compiler/driver/Options.h"
#include "compiler/driver/Verdicts.h"
#include "frontend/Frontend.h"

#include <optional>

namespace weft {

class KernelBuilder {
public:
  /// Reports a bad --dispatch. `compiler` must have its target.
  KernelBuilder(clang::CompilerInstance &compiler, const Options &options);

  /// It refers to this object.
  FrontendClient client();

  /// Defines every kernel that `host` calls, and reports the verdicts. The AST
  /// may be gone by now.
  void linkInto(llvm::Module &host);

  /// For --emit: prints that stage of each region, and reports the verdicts.
  void printStage(llvm::raw_ostream &out);

private:
  struct Built {
    Kernel kernel;
    clang::SourceLocation loop;
    /// They stand once the kernel is linked.
    std::vector<Verdict> verdicts;
  };

  mlir::MLIRContext &context();
  const KernelLinker &linker();
  bool offer(Region region);
  bool build(const Region &region);
  void reportInternalError(clang::SourceLocation loop, llvm::StringRef message);

  clang::CompilerInstance &compiler;
  const Options &options;
  TargetSpec base;
  std::vector<Variant> variants;
  // A file without loops pays for neither of these.
  std::optional<mlir::MLIRContext> lazyContext;
  std::optional<KernelLinker> lazyLinker;
  std::vector<Built> kernels;
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> regionsToPrint;
  Verdicts verdicts;
};

} // namespace weft
