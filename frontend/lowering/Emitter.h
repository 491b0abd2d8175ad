// An OpBuilder with a current location, and the few steps that all code needs.
#pragma once

#include "compiler/ir/Ops.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace weft {

class Emitter : public mlir::OpBuilder {
public:
  explicit Emitter(mlir::MLIRContext *context)
      : OpBuilder(context), location(getUnknownLoc()) {}

  template <typename Op, typename... Arguments>
  Op emit(Arguments &&...arguments) {
    return create<Op>(location, std::forward<Arguments>(arguments)...);
  }

  /// `type` is an integer or a floating-point type.
  mlir::Value constant(mlir::Type type, int64_t value);
  mlir::Value truth(bool value) { return constant(getI1Type(), value); }
  mlir::Value bytes(int64_t count) { return constant(getI64Type(), count); }
  mlir::Value negation(mlir::Value condition);
  /// Either operand may be null, which stands for the operation's identity.
  mlir::Value both(mlir::Value lhs, mlir::Value rhs);
  mlir::Value either(mlir::Value lhs, mlir::Value rhs);
  mlir::Value resize(mlir::Value integer, mlir::Type type, bool isSigned);
  mlir::Value advance(mlir::Value address, int64_t offset);

  /// For slots that are only ever accessed whole.
  mlir::Value load(mlir::Type type, mlir::Value slot);
  void store(mlir::Value value, mlir::Value slot);

  /// Evaluates one of two alternatives. If `type` is null, so are their values.
  mlir::Value choose(mlir::Value condition, mlir::Type type,
                     llvm::function_ref<mlir::Value()> then,
                     llvm::function_ref<mlir::Value()> otherwise);

  /// The current location, with the user's words for what is there.
  mlir::Location named(llvm::StringRef name) {
    return mlir::NameLoc::get(getStringAttr(name), location);
  }

  mlir::Location location;
};

} // namespace weft
