// Divides small integers as floats, which every vector unit does faster.
//
//   x / d  ->  int((x + 0.5) * (1 / d))  if `d` is invariant or shared
#include "compiler/analysis/Ranges.h"
#include "compiler/ir/Builder.h"
#include "compiler/transforms/narrow/Narrow.h"

using namespace mlir;

namespace weft {

bool dividesByVariable(Operation *op) {
  return isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(
             op) &&
         !constantOf(op->getOperand(1));
}

/// Whether a reciprocal of the divisor would serve several divisions.
static bool reusesDivisor(Operation *op) {
  Value divisor = op->getOperand(1);
  return divisor.getDefiningOp<vector::BroadcastOp>() ||
         llvm::any_of(divisor.getUsers(), [&](Operation *user) {
           return user != op && dividesByVariable(user) &&
                  user->getOperand(1) == divisor;
         });
}

// With 21 bits, a quotient is too far from the next integer to round to it. The
// added half leaves as much room on both sides for the reciprocal's error.
static Value divideAsFloats(Operation *op, Ranges &ranges) {
  constexpr unsigned mostBits = 21;
  bool isSigned = isa<arith::DivSIOp, arith::RemSIOp>(op);
  if (!llvm::all_of(op->getOperands(), [&](Value operand) {
        return ranges.fits(operand, mostBits, true) &&
               (isSigned || ranges.min(operand) >= 0);
      }))
    return {};
  Builder builder(op);
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  auto type = cast<VectorType>(lhs.getType());
  VectorType reals = type.clone(builder.getF32Type());
  auto constant = [&](float value) {
    return builder.create<arith::ConstantOp>(
        DenseElementsAttr::get(reals, value));
  };
  auto toReal = [&](Value value) -> Value {
    return builder.create<arith::SIToFPOp>(reals, builder.resize(value, 32));
  };
  Value dividend = toReal(lhs), divisor = toReal(rhs), exact;
  if (ranges.min(lhs) >= 0 && reusesDivisor(op)) {
    Value reciprocal = builder.create<arith::DivFOp>(constant(1), divisor);
    exact = builder.create<arith::MulFOp>(
        builder.create<arith::AddFOp>(dividend, constant(0.5)), reciprocal);
  } else {
    exact = builder.create<arith::DivFOp>(dividend, divisor);
  }
  Value quotient = builder.resize(
      builder.create<arith::FPToSIOp>(type.clone(builder.getI32Type()), exact),
      bitsOf(type));
  return isa<arith::DivSIOp, arith::DivUIOp>(op)
             ? quotient
             : builder.sub(lhs, builder.mul(quotient, rhs));
}

void divideVectorsAsFloats(Operation *root) {
  Ranges ranges;
  SmallVector<std::pair<Operation *, Value>> replacements;
  root->walk([&](Operation *op) {
    if (dividesByVariable(op) && isa<VectorType>(op->getResult(0).getType()) &&
        bitsOf(op->getResult(0).getType()) >= 32)
      if (Value result = divideAsFloats(op, ranges))
        replacements.emplace_back(op, result);
  });
  for (auto [op, result] : replacements) {
    op->getResult(0).replaceAllUsesWith(result);
    op->erase();
  }
}

} // namespace weft
