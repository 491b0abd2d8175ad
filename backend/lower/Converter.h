// Takes a module from a kernel's dialects to LLVM IR.
#pragma once

#include "llvm/Support/Error.h"

#include <memory>

namespace llvm {
class Module;
} // namespace llvm

namespace mlir {
class MLIRContext;
class ModuleOp;
} // namespace mlir

namespace weft {

class Emitter;

/// Costly to make and cheap to run, so that single operations can be priced.
class Converter {
public:
  explicit Converter(mlir::MLIRContext &context);
  ~Converter();

  /// Spoils `module`. The result is in the emitter's context, has no target
  /// or function attributes, and is not legalized.
  llvm::Expected<std::unique_ptr<llvm::Module>>
  run(mlir::ModuleOp module, Emitter &emitter, bool lineTables) const;

private:
  struct Patterns;
  std::unique_ptr<Patterns> patterns;
};

} // namespace weft
