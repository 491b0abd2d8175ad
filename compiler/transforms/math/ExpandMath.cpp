// Finds the operations to expand, and the formula for each.
#include "compiler/transforms/math/ExpandMath.h"

#include "compiler/transforms/math/Functions.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace weft {

using libm::Real;

/// Replaces `op` by `formula` of its operands, if it is an `Op`.
template <typename Op, typename... Operands>
static bool expand(Operation *op, bool hasFma, Real (*formula)(Operands...)) {
  if (!isa<Op>(op))
    return false;
  libm::Site site(op, hasFma);
  Real first(site, op->getOperand(0));
  if constexpr (sizeof...(Operands) == 1)
    op->getResult(0).replaceAllUsesWith(formula(first).value);
  else
    op->getResult(0).replaceAllUsesWith(
        formula(first, Real(site, op->getOperand(1))).value);
  return true;
}

static bool expandAny(Operation *op, bool hasFma) {
  return expand<math::ExpOp>(op, hasFma, libm::exp) ||
         expand<math::Exp2Op>(op, hasFma, libm::exp2) ||
         expand<math::ExpM1Op>(op, hasFma, libm::expm1) ||
         expand<math::SinhOp>(op, hasFma, libm::sinh) ||
         expand<math::CoshOp>(op, hasFma, libm::cosh) ||
         expand<math::TanhOp>(op, hasFma, libm::tanh) ||
         expand<math::LogOp>(op, hasFma, libm::log) ||
         expand<math::Log2Op>(op, hasFma, libm::log2) ||
         expand<math::Log10Op>(op, hasFma, libm::log10) ||
         expand<math::Log1pOp>(op, hasFma, libm::log1p) ||
         expand<math::AsinhOp>(op, hasFma, libm::asinh) ||
         expand<math::AcoshOp>(op, hasFma, libm::acosh) ||
         expand<math::AtanhOp>(op, hasFma, libm::atanh) ||
         expand<math::PowFOp>(op, hasFma, libm::pow) ||
         expand<math::CbrtOp>(op, hasFma, libm::cbrt) ||
         expand<math::SinOp>(op, hasFma, libm::sin) ||
         expand<math::CosOp>(op, hasFma, libm::cos) ||
         expand<math::TanOp>(op, hasFma, libm::tan) ||
         expand<math::AsinOp>(op, hasFma, libm::asin) ||
         expand<math::AcosOp>(op, hasFma, libm::acos) ||
         expand<math::AtanOp>(op, hasFma, libm::atan) ||
         expand<math::Atan2Op>(op, hasFma, libm::atan2) ||
         expand<math::ErfOp>(op, hasFma, libm::erf) ||
         expand<math::ErfcOp>(op, hasFma, libm::erfc);
}

static bool givesRealLanes(Operation *op) {
  if (op->getNumResults() != 1)
    return false;
  auto type = dyn_cast<VectorType>(op->getResult(0).getType());
  return type && type.getRank() == 1 &&
         isa<Float32Type, Float64Type>(type.getElementType());
}

void expandMath(Operation *root, bool hasFma) {
  root->walk([&](Operation *op) {
    if (givesRealLanes(op) && expandAny(op, hasFma))
      op->erase();
  });
}

} // namespace weft
