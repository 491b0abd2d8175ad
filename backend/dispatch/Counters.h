// Makes a program count what its kernels do, and print the counts at exit.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"

#include <string>
#include <vector>

namespace llvm {
class Function;
class IRBuilderBase;
class Value;
} // namespace llvm

namespace mlir::func {
class FuncOp;
} // namespace mlir::func

namespace weft {

/// Builds code that adds the i1 `happened` to a new counter. Unless that stays
/// zero, the program prints it after `label`.
void count(llvm::IRBuilderBase &builder, const llvm::Twine &label,
           llvm::Value *happened);

/// An undefined function that is given a guard's condition.
struct GuardProbe {
  std::string function;
  std::string claim;
};

/// Puts the call of a probe before each guard of `kernel`.
std::vector<GuardProbe> probeGuards(mlir::func::FuncOp kernel);

/// Counts the calls of the lowered `kernel`, and defines its probes to count
/// its declines.
void countCalls(llvm::Function &kernel, llvm::ArrayRef<GuardProbe> probes,
                const std::string &label);

} // namespace weft
