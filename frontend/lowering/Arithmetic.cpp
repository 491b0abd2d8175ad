// C's conversions, operators and comparisons, with the flags that they carry.
#include "frontend/lowering/Lowering.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "clang/Basic/CodeGenOptions.h"

using namespace clang;
using mlir::Value;
namespace arith = mlir::arith;

namespace weft {

static bool isFloat(mlir::Type type) { return isa<mlir::FloatType>(type); }

arith::FastMathFlags Lowering::fastMath(const Expr *op) {
  FPOptions options = op->getFPFeaturesInEffect(ast.getLangOpts());
  if (options.isFPConstrained())
    refuse("StrictFloat", "it depends on the floating-point environment",
           "remove the pragma that says so");
  using enum arith::FastMathFlags;
  auto when = [](bool allowed, arith::FastMathFlags flag) {
    return allowed ? flag : none;
  };
  return when(options.getAllowFPReassociate(), reassoc) |
         when(options.getNoHonorNaNs(), nnan) |
         when(options.getNoHonorInfs(), ninf) |
         when(options.getNoSignedZero(), nsz) |
         when(options.getAllowReciprocal(), arcp) |
         when(options.getAllowApproxFunc(), afn) |
         when(options.allowFPContractAcrossStatement(), contract);
}

arith::IntegerOverflowFlags Lowering::overflowOf(QualType type) const {
  return isSigned(type) && !ast.getLangOpts().isSignedOverflowDefined()
             ? arith::IntegerOverflowFlags::nsw
             : arith::IntegerOverflowFlags::none;
}

Value Lowering::isNonZero(Value value) {
  if (value.getType().isInteger(1))
    return value;
  Value zero = ir.constant(value.getType(), 0);
  if (isFloat(value.getType()))
    return ir.emit<arith::CmpFOp>(arith::CmpFPredicate::UNE, value, zero);
  return ir.emit<arith::CmpIOp>(arith::CmpIPredicate::ne, value, zero);
}

Value Lowering::convert(Value value, QualType from, QualType to) {
  mlir::Type source = value.getType(), target = typeOf(to);
  if (source == target)
    return value;
  if (target.isInteger(1))
    return isNonZero(value);
  if (!isFloat(source) && !isFloat(target))
    return ir.resize(value, target, isSigned(from));
  if (!isFloat(source)) {
    if (isSigned(from))
      return ir.emit<arith::SIToFPOp>(target, value);
    return ir.emit<arith::UIToFPOp>(target, value);
  }
  if (target.isF64())
    return ir.emit<arith::ExtFOp>(target, value);
  if (target.isF32())
    return ir.emit<arith::TruncFOp>(target, value);
  if (!file.options.StrictFloatCastOverflow)
    refuse("StrictFloat", "a conversion to an integer must saturate",
           "build without -fno-strict-float-cast-overflow");
  if (isSigned(to))
    return ir.emit<arith::FPToSIOp>(target, value);
  return ir.emit<arith::FPToUIOp>(target, value);
}

/// `op` may be a compound assignment, which computes in `type`.
Value Lowering::arithmetic(const BinaryOperator *op, Value lhs, Value rhs,
                           QualType type) {
  BinaryOperatorKind kind = op->getOpcode();
  if (op->isCompoundAssignmentOp())
    kind = BinaryOperator::getOpForCompoundAssignment(kind);
  if (obstacle)
    return placeholder(type);
  if (type->isPointerType() || op->getRHS()->getType()->isPointerType())
    return pointerArithmetic(op, lhs, rhs);
  if (isFloat(lhs.getType()))
    return floatArithmetic(kind, lhs, rhs, op);
  return integerArithmetic(kind, lhs, rhs, type);
}

Value Lowering::integerArithmetic(BinaryOperatorKind kind, Value lhs, Value rhs,
                                  QualType type) {
  // Only the count of a shift has a type of its own.
  rhs = ir.resize(rhs, lhs.getType(), /*isSigned=*/false);
  auto bySign = [&]<typename Signed, typename Unsigned>() -> Value {
    if (isSigned(type))
      return ir.emit<Signed>(lhs, rhs);
    return ir.emit<Unsigned>(lhs, rhs);
  };
  switch (kind) {
  case BO_Add:
    return ir.emit<arith::AddIOp>(lhs, rhs, overflowOf(type));
  case BO_Sub:
    return ir.emit<arith::SubIOp>(lhs, rhs, overflowOf(type));
  case BO_Mul:
    return ir.emit<arith::MulIOp>(lhs, rhs, overflowOf(type));
  case BO_Div:
    return bySign.operator()<arith::DivSIOp, arith::DivUIOp>();
  case BO_Rem:
    return bySign.operator()<arith::RemSIOp, arith::RemUIOp>();
  case BO_Shl:
    return ir.emit<arith::ShLIOp>(lhs, rhs);
  case BO_Shr:
    return bySign.operator()<arith::ShRSIOp, arith::ShRUIOp>();
  case BO_And:
    return ir.emit<arith::AndIOp>(lhs, rhs);
  case BO_Or:
    return ir.emit<arith::OrIOp>(lhs, rhs);
  case BO_Xor:
    return ir.emit<arith::XOrIOp>(lhs, rhs);
  default:
    llvm::report_fatal_error("not an arithmetic operator");
  }
}

Value Lowering::floatArithmetic(BinaryOperatorKind kind, Value lhs, Value rhs,
                                const Expr *op) {
  arith::FastMathFlags flags = fastMath(op);
  if (kind == BO_Mul)
    return ir.emit<arith::MulFOp>(lhs, rhs, flags);
  if (kind == BO_Div)
    return ir.emit<arith::DivFOp>(lhs, rhs, flags);
  if (op->getFPFeaturesInEffect(ast.getLangOpts())
          .allowFPContractWithinStatement() &&
      file.client.hasFma())
    if (Value fused = fuse(lhs, rhs, kind == BO_Sub, flags))
      return fused;
  if (kind == BO_Add)
    return ir.emit<arith::AddFOp>(lhs, rhs, flags);
  return ir.emit<arith::SubFOp>(lhs, rhs, flags);
}

/// Whether Clang has computed `value` by the time that it emits its user.
static bool isFolded(Value value) {
  mlir::Operation *op = value.getDefiningOp();
  return op && isa<arith::ArithDialect>(op->getDialect()) &&
         llvm::all_of(op->getOperands(), isFolded);
}

/// The multiplication that `term` is or negates, if nothing else uses it.
static arith::MulFOp fusableProduct(Value term) {
  if (!term.use_empty() || isFolded(term))
    return {};
  if (auto negation = term.getDefiningOp<arith::NegFOp>())
    return negation.getOperand().hasOneUse()
               ? negation.getOperand().getDefiningOp<arith::MulFOp>()
               : arith::MulFOp();
  return term.getDefiningOp<arith::MulFOp>();
}

/// Fuses where Clang does: the left product if there is one, else the right.
Value Lowering::fuse(Value lhs, Value rhs, bool subtract,
                     arith::FastMathFlags flags) {
  bool isLeft = static_cast<bool>(fusableProduct(lhs));
  Value term = isLeft ? lhs : rhs, addend = isLeft ? rhs : lhs;
  arith::MulFOp product = fusableProduct(term);
  if (!product)
    return {};
  bool isNegated = term != product.getResult();
  auto negateIf = [&](bool negate, Value operand) -> Value {
    return negate ? ir.emit<arith::NegFOp>(operand, flags) : operand;
  };
  Value factor = negateIf(isNegated != (subtract && !isLeft), product.getLhs());
  Value fused = ir.emit<mlir::math::FmaOp>(
      factor, product.getRhs(), negateIf(subtract && isLeft, addend), flags);
  if (isNegated)
    term.getDefiningOp()->erase();
  product.erase();
  return fused;
}

Value Lowering::pointerArithmetic(const BinaryOperator *op, Value lhs,
                                  Value rhs) {
  QualType left = op->getLHS()->getType(), right = op->getRHS()->getType();
  if (!left->isPointerType())
    return offsetPointer(rhs, right->getPointeeType(), lhs, isSigned(left));
  QualType element = left->getPointeeType();
  if (!right->isPointerType())
    return offsetPointer(lhs, element, rhs, isSigned(right),
                         op->getOpcode() == BO_Sub ||
                             op->getOpcode() == BO_SubAssign);
  Value bytes = ir.emit<arith::SubIOp>(lhs, rhs);
  Value stride = sizeOf(element);
  // The division is exact, so a shift can do it.
  if (auto constant = stride.getDefiningOp<arith::ConstantIntOp>();
      constant && llvm::isPowerOf2_64(constant.value()))
    return ir.emit<arith::ShRSIOp>(bytes,
                                   ir.bytes(llvm::Log2_64(constant.value())));
  return ir.emit<arith::DivSIOp>(bytes, stride);
}

Value Lowering::comparison(const BinaryOperator *op) {
  using F = arith::CmpFPredicate;
  using I = arith::CmpIPredicate;
  struct Predicates {
    BinaryOperatorKind kind;
    F ofFloats;
    I ofSigned, ofUnsigned;
  };
  static constexpr Predicates table[] = {
      {BO_LT, F::OLT, I::slt, I::ult}, {BO_GT, F::OGT, I::sgt, I::ugt},
      {BO_LE, F::OLE, I::sle, I::ule}, {BO_GE, F::OGE, I::sge, I::uge},
      {BO_EQ, F::OEQ, I::eq, I::eq},   {BO_NE, F::UNE, I::ne, I::ne}};
  const Predicates *row = llvm::find_if(table, [&](const Predicates &row) {
    return row.kind == op->getOpcode();
  });
  Value lhs = value(op->getLHS());
  Value rhs = value(op->getRHS());
  if (row == std::end(table))
    refuseConstruct(op);
  if (obstacle)
    return ir.truth(false);
  if (isFloat(lhs.getType()))
    return ir.emit<arith::CmpFOp>(row->ofFloats, lhs, rhs, fastMath(op));
  return ir.emit<arith::CmpIOp>(
      isSigned(op->getLHS()->getType()) ? row->ofSigned : row->ofUnsigned, lhs,
      rhs);
}

Value Lowering::increment(const UnaryOperator *op, Value old) {
  QualType type = op->getSubExpr()->getType();
  int64_t step = op->isIncrementOp() ? 1 : -1;
  if (type->isPointerType())
    return offsetPointer(old, type->getPointeeType(), ir.bytes(step), true);
  if (old.getType().isInteger(1))
    return op->isIncrementOp() ? ir.truth(true) : ir.negation(old);
  Value amount = ir.constant(old.getType(), step);
  if (isFloat(old.getType()))
    return ir.emit<arith::AddFOp>(old, amount, fastMath(op));
  // A type narrower than `int` wraps around.
  return ir.emit<arith::AddIOp>(
      old, amount,
      op->canOverflow() ? overflowOf(type) : arith::IntegerOverflowFlags::none);
}

} // namespace weft
