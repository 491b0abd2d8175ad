// Turns a kernel's MLIR into LLVM IR for one target.
#pragma once

#include "llvm/Support/Error.h"

#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace weft {

class Target;

struct LoweringOptions {
  /// Give instructions the source lines of their operations.
  bool lineTables = false;
};

/// Returns a verified, unoptimized module with the triple and data layout of
/// `target`, which must come from `Target::create`. `kernel` is left as it is.
///
/// Each function keeps its name and has external linkage, the target's CPU and
/// features as attributes, and `nounwind`. Addresses stay `i64`, and several
/// results become a literal struct. Anything else that the module defines is
/// private. An error means that weft is at fault.
llvm::Expected<std::unique_ptr<llvm::Module>>
lowerKernel(mlir::ModuleOp kernel, const Target &target,
            llvm::LLVMContext &context, const LoweringOptions &options = {});

} // namespace weft
