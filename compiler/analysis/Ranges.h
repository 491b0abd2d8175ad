// The values that an integer can take, as far as is known at compile time.
#pragma once

#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/ConstantRange.h"

namespace weft {

/// Works on scalars and vectors. It remembers its answers, so it must not
/// outlive a value that it has seen.
class Ranges {
public:
  llvm::ConstantRange of(mlir::Value value) { return find(value, 0); }
  int64_t min(mlir::Value value) {
    return of(value).getSignedMin().getSExtValue();
  }
  int64_t max(mlir::Value value) {
    return of(value).getSignedMax().getSExtValue();
  }
  /// Before any question: takes `value` to lie in `range`.
  void assume(mlir::Value value, const llvm::ConstantRange &range) {
    known.try_emplace(value, range);
  }
  /// Whether the low `bits`, extended as `isSigned` says, give the value back.
  bool fits(mlir::Value value, unsigned bits, bool isSigned);

private:
  llvm::ConstantRange find(mlir::Value value, unsigned depth);
  llvm::ConstantRange infer(mlir::Value value, unsigned depth);
  llvm::ConstantRange ofSelect(mlir::Operation *select, unsigned depth);

  llvm::DenseMap<mlir::Value, llvm::ConstantRange> known;
};

} // namespace weft
