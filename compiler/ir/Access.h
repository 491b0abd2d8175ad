// The access interface: what an operation reads or writes.
#pragma once

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/OpDefinition.h"
#include "llvm/Support/TypeSize.h"

namespace weft {

struct Access {
  /// A memref, or an i64 address.
  mlir::Value base;
  mlir::Type element;
  bool isWrite = false;
  /// One result for each dimension of a memref; null for an address. An
  /// operand that no analysis can explain makes its subscript unknown.
  mlir::AffineMap subscripts;
  llvm::SmallVector<mlir::Value, 4> operands;
  /// How many consecutive elements the access spans.
  llvm::ElementCount lanes = llvm::ElementCount::getFixed(1);
  /// Which lanes are active; null if all are.
  mlir::Value mask;
  /// The lanes do not map one to one onto consecutive elements, so the last
  /// subscript is unknown.
  bool isScattered = false;
  /// The value that is read or written, if there is exactly one.
  mlir::Value data;
};

/// The lanes of a 1-D vector; 1 for a scalar.
llvm::ElementCount lanesOf(mlir::Type type);

/// Attaches the interface to the affine, memref and vector dialects' accesses.
void registerAccessModels(mlir::DialectRegistry &registry);

} // namespace weft

#include "compiler/ir/Access.h.inc"
