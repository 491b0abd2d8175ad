// Translates the LLVM and weft dialects to LLVM IR.
#pragma once

#include <memory>

namespace llvm {
class Module;
} // namespace llvm

namespace mlir {
class DialectRegistry;
class ModuleOp;
} // namespace mlir

namespace weft {

class Emitter;

void registerTranslations(mlir::DialectRegistry &registry);
/// The part of that for the avx512 dialect, which it also adds.
void registerAvx512Translation(mlir::DialectRegistry &registry);

/// Null, after a diagnostic, if some operation has no translation.
std::unique_ptr<llvm::Module> translate(mlir::ModuleOp module,
                                        Emitter &emitter);

} // namespace weft
