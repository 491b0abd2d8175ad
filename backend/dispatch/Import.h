// Brings foreign code into the host's module, on the host's terms.
#pragma once

#include "llvm/Support/Error.h"

namespace llvm {
class CallBase;
class Function;
class Module;
} // namespace llvm

namespace mlir::func {
class FuncOp;
} // namespace mlir::func

namespace weft {

class Target;

/// Lowers the module that holds `code`, and returns it as an internal function
/// of the module that holds `call`, the host's call of the kernel.
llvm::Expected<llvm::Function *> importFunction(mlir::func::FuncOp code,
                                                const Target &target,
                                                llvm::CallBase &call,
                                                bool lineTables);

/// Moves `guest` into `host`, leaving behind its module flags and debug units.
void linkInto(llvm::Module &host, std::unique_ptr<llvm::Module> guest);

/// Gives `function` what the user's flags asked of every function: frame
/// pointers, unwind tables, hardening, the treatment of denormals.
void inheritAttributes(llvm::Function &function, const llvm::Function &host);

} // namespace weft
