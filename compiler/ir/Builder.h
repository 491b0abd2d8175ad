// Short spellings for the IR that weft's passes build most.
#pragma once

#include "compiler/ir/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace weft {

using Values = llvm::SmallVector<mlir::Value>;

/// `value` as a signed number, if it is an integer constant or a splat of one.
std::optional<int64_t> constantOf(mlir::Value value);
/// The width of a scalar type or of a vector's elements; 64 for `index`.
unsigned bitsOf(mlir::Type type);
mlir::VectorType vectorOf(mlir::Type element, llvm::ElementCount lanes);

/// Whether `op` is or holds a remainder whose divisor may be 0 or -1.
bool mayTrapOnRemainder(mlir::Operation *op);

/// MLIR's functions of these names take every remainder to be harmless. Being
/// objects, these hide them from all unqualified calls.
inline constexpr auto isSpeculatable = [](mlir::Operation *op) {
  return mlir::isSpeculatable(op) && !mayTrapOnRemainder(op);
};
inline constexpr auto isPure = [](mlir::Operation *op) {
  return mlir::isPure(op) && !mayTrapOnRemainder(op);
};

/// Operations fold as they are built, and work on scalars and vectors alike.
/// Integers are signed unless a name says otherwise.
class Builder : public mlir::ImplicitLocOpBuilder {
public:
  using Value = mlir::Value;
  using Predicate = mlir::arith::CmpIPredicate;

  explicit Builder(mlir::Operation *before)
      : ImplicitLocOpBuilder(before->getLoc(), before) {}
  static Builder after(mlir::Operation *op);

  Value integer(mlir::Type type, int64_t value);
  Value i64(int64_t value) { return integer(getI64Type(), value); }
  Value boolean(bool value) { return integer(getI1Type(), value ? 1 : 0); }
  Value zero(mlir::Type type);

  Value add(Value lhs, Value rhs);
  Value sub(Value lhs, Value rhs);
  Value mul(Value lhs, Value rhs);
  Value div(Value lhs, Value rhs);
  Value min(Value lhs, Value rhs);
  Value max(Value lhs, Value rhs);
  Value compare(Predicate predicate, Value lhs, Value rhs);
  Value less(Value lhs, Value rhs) { return compare(Predicate::slt, lhs, rhs); }
  Value advance(Value address, Value bytes);

  /// In these three, a null condition means true.
  Value both(Value lhs, Value rhs);
  Value either(Value lhs, Value rhs);
  Value select(Value condition, Value ifTrue, Value ifFalse);
  Value invert(Value condition);

  /// Extends or truncates integers, or turns `index` into them.
  Value resize(Value value, unsigned bits, bool isSigned = true);
  Value index(Value value);
  Value bitcast(Value value, mlir::Type element);
  Value splat(Value scalar, llvm::ElementCount lanes);
  /// The number of lanes, as an i64.
  Value laneCount(llvm::ElementCount lanes);
  /// Each lane's number, as an i64.
  Value laneNumbers(llvm::ElementCount lanes);

  /// Builds an `scf.for` over i64; `body` gets the counter and carried values.
  mlir::Operation *
  forLoop(Value lower, Value upper, Value step, mlir::ValueRange inits,
          llvm::function_ref<Values(Value, mlir::ValueRange)> body);
  /// The same from 0 to `trips` in steps of 1.
  mlir::Operation *
  forLoop(Value trips, mlir::ValueRange inits,
          llvm::function_ref<Values(Value, mlir::ValueRange)> body);
  /// Builds a `weft.loop`; `body` returns whether to go on, then its values.
  LoopOp whileLoop(Value limit, mlir::ValueRange inits,
                   llvm::function_ref<Values(Value, mlir::ValueRange)> body);
  /// What `body` returns if `condition` holds or is null, else `otherwise`.
  Values when(Value condition, mlir::ValueRange otherwise,
              llvm::function_ref<Values()> body);

  /// Clones `block` but its terminator, whose operands it returns.
  Values inlineCopy(mlir::Block &block, mlir::ValueRange arguments);
};

} // namespace weft
