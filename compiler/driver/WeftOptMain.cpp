// The weft-opt program, which runs single passes on MLIR text.
#include "compiler/ir/Ops.h"
#include "compiler/pipeline/Pipeline.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  weft::registerKernelDialects(registry);
  weft::registerPasses();
  mlir::registerCanonicalizerPass();
  mlir::registerCSEPass();
  // weft's passes keep caches in their context.
  std::string oneThread = "--mlir-disable-threading";
  llvm::SmallVector<char *> arguments(argv, argv + argc);
  arguments.insert(arguments.begin() + 1, oneThread.data());
  return mlir::asMainReturnCode(mlir::MlirOptMain(
      argc + 1, arguments.data(), "weft's pass driver\n", registry));
}
