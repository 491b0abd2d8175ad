// Isolates an operation in a function of its own, to be lowered and priced.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/SmallString.h"

namespace weft {

constexpr llvm::StringLiteral probeName = "probe";

/// Whether `op` becomes no instruction of its own.
bool isFree(mlir::Operation *op);

/// Operations of one MLIR context that have the same key have the same cost.
llvm::SmallString<128> probeKey(mlir::Operation *op);

/// A module whose function `probeName` returns the results of a copy of `op`.
mlir::OwningOpRef<mlir::ModuleOp> createProbe(mlir::Operation *op);

} // namespace weft
