// Lowers a copy of a kernel, and checks the result.
#include "backend/Lowering.h"

#include "backend/Machine.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

namespace weft {

llvm::Expected<std::unique_ptr<llvm::Module>>
lowerKernel(mlir::ModuleOp kernel, const Target &target,
            llvm::LLVMContext &context, const LoweringOptions &options) {
  mlir::OwningOpRef<mlir::ModuleOp> copy(kernel.clone());
  auto module = static_cast<const Machine &>(target).lower(*copy, context,
                                                           options.lineTables);
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (module && llvm::verifyModule(**module, &stream))
    return llvm::createStringError("invalid LLVM IR: " + problems);
  return module;
}

} // namespace weft
