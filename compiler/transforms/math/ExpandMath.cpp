// Finds the operations to expand, and the formula for each.
#include "compiler/transforms/math/ExpandMath.h"

#include "compiler/transforms/math/Functions.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace weft {

using libm::Real;

/// Replaces `op` by `formula` of its operands, if it is an `Op`.
template <typename Op, typename... Operands>
static bool expand(Operation *op, const VectorUnit &unit,
                   Real (*formula)(Operands...)) {
  if (!isa<Op>(op))
    return false;
  libm::Site site(op, unit);
  Real first(site, op->getOperand(0));
  if constexpr (sizeof...(Operands) == 1)
    op->getResult(0).replaceAllUsesWith(formula(first).value);
  else
    op->getResult(0).replaceAllUsesWith(
        formula(first, Real(site, op->getOperand(1))).value);
  return true;
}

static bool expandAny(Operation *op, const VectorUnit &unit) {
  return expand<math::ExpOp>(op, unit, libm::exp) ||
         expand<math::Exp2Op>(op, unit, libm::exp2) ||
         expand<math::ExpM1Op>(op, unit, libm::expm1) ||
         expand<math::SinhOp>(op, unit, libm::sinh) ||
         expand<math::CoshOp>(op, unit, libm::cosh) ||
         expand<math::TanhOp>(op, unit, libm::tanh) ||
         expand<math::LogOp>(op, unit, libm::log) ||
         expand<math::Log2Op>(op, unit, libm::log2) ||
         expand<math::Log10Op>(op, unit, libm::log10) ||
         expand<math::Log1pOp>(op, unit, libm::log1p) ||
         expand<math::AsinhOp>(op, unit, libm::asinh) ||
         expand<math::AcoshOp>(op, unit, libm::acosh) ||
         expand<math::AtanhOp>(op, unit, libm::atanh) ||
         expand<math::PowFOp>(op, unit, libm::pow) ||
         expand<math::CbrtOp>(op, unit, libm::cbrt) ||
         expand<math::SinOp>(op, unit, libm::sin) ||
         expand<math::CosOp>(op, unit, libm::cos) ||
         expand<math::TanOp>(op, unit, libm::tan) ||
         expand<math::AsinOp>(op, unit, libm::asin) ||
         expand<math::AcosOp>(op, unit, libm::acos) ||
         expand<math::AtanOp>(op, unit, libm::atan) ||
         expand<math::Atan2Op>(op, unit, libm::atan2) ||
         expand<math::ErfOp>(op, unit, libm::erf) ||
         expand<math::ErfcOp>(op, unit, libm::erfc);
}

static bool givesRealLanes(Operation *op) {
  if (op->getNumResults() != 1)
    return false;
  auto type = dyn_cast<VectorType>(op->getResult(0).getType());
  return type && type.getRank() == 1 &&
         isa<Float32Type, Float64Type>(type.getElementType());
}

void expandMath(Operation *root, const VectorUnit &unit) {
  root->walk([&](Operation *op) {
    if (givesRealLanes(op) && expandAny(op, unit))
      op->erase();
  });
}

} // namespace weft
