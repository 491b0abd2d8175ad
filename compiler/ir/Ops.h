// The weft dialect, and the attributes that carry C's facts.
#pragma once

#include "compiler/ir/Access.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Dialect.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "compiler/ir/Dialect.h.inc"
#define GET_OP_CLASSES
#include "compiler/ir/Ops.h.inc"

namespace weft {

/// Registers every dialect that a kernel uses, and the access models.
void registerKernelDialects(mlir::DialectRegistry &registry);

namespace attr {
/// On a kernel's argument, an integer: the variable or parameter that the
/// address is known to derive from. Addresses of different origins do not
/// alias if both are objects or either is exclusive.
constexpr llvm::StringLiteral origin = "weft.origin";
/// On an argument, an integer: it is the start of a variable of so many
/// readable bytes (0 if unknown).
constexpr llvm::StringLiteral object = "weft.object";
/// On an argument: its origin is `restrict`, a local variable or constant.
constexpr llvm::StringLiteral exclusive = "weft.exclusive";
/// On a loop: a pragma vouches that no iteration depends on another through
/// memory.
constexpr llvm::StringLiteral independent = "weft.independent";
/// On a loop: a pragma allows its floating-point reductions to be reordered.
constexpr llvm::StringLiteral reorder = "weft.reorder";
/// On a loop, an integer: the lanes that a pragma asks for; 1 forbids vectors.
constexpr llvm::StringLiteral width = "weft.width";
/// On a loop: it is finished, and LLVM must not vectorize or unroll it.
constexpr llvm::StringLiteral finished = "weft.finished";
} // namespace attr

/// The user's words for what is at `location`: its outermost name, or "".
llvm::StringRef sourceName(mlir::Location location);

} // namespace weft
