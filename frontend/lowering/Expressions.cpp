// Lowers scalar expressions, in the order in which Clang evaluates them.
#include "frontend/lowering/Lowering.h"

using namespace clang;
using mlir::Value;
namespace arith = mlir::arith;

namespace weft {

const Expr *skipWrappers(const Expr *expr) {
  while (true) {
    expr = expr->IgnoreParens();
    if (const auto *full = dyn_cast<FullExpr>(expr))
      expr = full->getSubExpr();
    else if (const auto *given = dyn_cast<SubstNonTypeTemplateParmExpr>(expr))
      expr = given->getReplacement();
    else if (const auto *omitted = dyn_cast<CXXDefaultArgExpr>(expr))
      expr = omitted->getExpr();
    else if (const auto *rewritten = dyn_cast<CXXRewrittenBinaryOperator>(expr))
      expr = rewritten->getSemanticForm();
    else
      return expr;
  }
}

std::optional<APValue> Lowering::evaluate(const Expr *expr) const {
  Expr::EvalResult result;
  if (!scalarType(expr->getType(), ast, ir.getContext()) ||
      !expr->EvaluateAsRValue(result, ast) || result.HasSideEffects ||
      result.HasUndefinedBehavior ||
      !(result.Val.isInt() || result.Val.isFloat()))
    return std::nullopt;
  return result.Val;
}

/// Null unless `expr` is a constant number.
Value Lowering::fold(const Expr *expr) {
  std::optional<APValue> number = evaluate(expr);
  if (!number)
    return {};
  mlir::Type type = typeOf(expr->getType());
  if (number->isFloat())
    return ir.emit<arith::ConstantOp>(
        ir.getFloatAttr(type, number->getFloat()));
  return ir.constant(type, number->getInt().extOrTrunc(64).getZExtValue());
}

std::optional<bool> Lowering::foldCondition(const Expr *expr) const {
  std::optional<APValue> number = evaluate(expr);
  if (!number || !number->isInt())
    return std::nullopt;
  return number->getInt().getBoolValue();
}

Value Lowering::value(const Expr *expr) {
  if (isa<ConstantExpr>(expr))
    if (Value constant = fold(expr))
      return constant;
  expr = skipWrappers(expr);
  Visit visit(*this, expr);
  QualType type = expr->getType();
  bool isVoid = type->isVoidType();
  if (!isVoid)
    typeOf(type);
  Value result = obstacle ? Value() : scalar(expr);
  if (!result && !isVoid)
    refuseConstruct(expr);
  return obstacle && !isVoid ? placeholder(type) : result;
}

/// Null for what is `void` or not in the language.
Value Lowering::scalar(const Expr *expr) {
  QualType type = expr->getType();
  const auto *binary = dyn_cast<BinaryOperator>(expr);
  if (binary && binary->isCommaOp()) {
    discard(binary->getLHS());
    return value(binary->getRHS());
  }
  if (binary && binary->isAssignmentOp())
    return update(expr).second;
  if (binary && (binary->isComparisonOp() || binary->isLogicalOp()))
    return ir.resize(condition(expr), typeOf(type), /*isSigned=*/false);
  if (binary && !binary->isPtrMemOp()) {
    Value lhs = value(binary->getLHS());
    return arithmetic(binary, lhs, value(binary->getRHS()), type);
  }
  if (const auto *unary = dyn_cast<UnaryOperator>(expr))
    return unaryValue(unary);
  if (const auto *cast = dyn_cast<CastExpr>(expr))
    return castValue(cast);
  if (const auto *either = dyn_cast<AbstractConditionalOperator>(expr))
    return choice(either, type->isVoidType() ? mlir::Type() : typeOf(type),
                  [&](const Expr *side) {
                    if (!type->isVoidType())
                      return value(side);
                    discard(side);
                    return Value();
                  });
  if (const auto *invocation = dyn_cast<CallExpr>(expr))
    return callValue(invocation, type);
  if (const auto *block = dyn_cast<StmtExpr>(expr))
    return statementExpression(block);
  if (isa<OpaqueValueExpr>(expr))
    return opaqueValues.lookup(expr);
  if (const auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(expr))
    return sizeValue(size);
  if (const auto *self = dyn_cast<CXXThisExpr>(expr))
    return frame->caller ? frame->self : outerThis(self);
  if (const auto *list = dyn_cast<InitListExpr>(expr))
    return list->getNumInits() ? value(list->getInit(0)) : placeholder(type);
  if (type->isVoidType()) {
    refuseConstruct(expr);
    return {};
  }
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr, GNUNullExpr>(expr))
    return ir.constant(typeOf(type), 0);
  if (expr->isGLValue() || isa<MemberExpr, CompoundLiteralExpr>(expr))
    return read(expr);
  return fold(expr);
}

Value Lowering::read(const Expr *expr) {
  QualType type = expr->getType();
  const VarDecl *variable = namedVariable(expr);
  Value constant = type.isConstQualified() ? fold(expr) : Value();
  if (!constant)
    return load(place(expr));
  if (variable || (isa<MemberExpr>(expr) && type->isIntegerType()))
    return constant;
  // Clang loads the others, and that decides which products it fuses.
  Place slot = allocate(type, "");
  store(constant, slot);
  return load(slot);
}

Value Lowering::condition(const Expr *expr) {
  const Expr *bare = skipWrappers(expr);
  const auto *binary = dyn_cast<BinaryOperator>(bare);
  const auto *unary = dyn_cast<UnaryOperator>(bare);
  bool isTest = binary ? binary->isComparisonOp() || binary->isLogicalOp()
                       : unary && unary->getOpcode() == UO_LNot;
  if (!isTest)
    return isNonZero(value(expr));
  Visit visit(*this, bare);
  if (!visit)
    return ir.truth(false);
  if (unary)
    return ir.negation(condition(unary->getSubExpr()));
  return binary->isLogicalOp() ? logicalValue(binary) : comparison(binary);
}

void Lowering::discard(const Expr *expr) {
  expr = skipWrappers(expr);
  const auto *binary = dyn_cast<BinaryOperator>(expr);
  if (binary && binary->getOpcode() == BO_Assign &&
      isAggregate(expr->getType()))
    assignAggregate(binary->getLHS(), binary->getRHS());
  else if (expr->isGLValue() || isAggregate(expr->getType()))
    checkAccess(place(expr));
  else
    value(expr);
}

Value Lowering::logicalValue(const BinaryOperator *binary) {
  bool decisive = binary->getOpcode() == BO_LOr;
  auto rest = [&] { return condition(binary->getRHS()); };
  auto decided = [&] { return ir.truth(decisive); };
  if (std::optional<bool> known = foldCondition(binary->getLHS()))
    return *known == decisive ? decided() : rest();
  Value first = condition(binary->getLHS());
  return decisive ? ir.choose(first, ir.getI1Type(), decided, rest)
                  : ir.choose(first, ir.getI1Type(), rest, decided);
}

Value Lowering::choice(const AbstractConditionalOperator *choice,
                       mlir::Type type,
                       llvm::function_ref<Value(const Expr *)> alternative) {
  if (const auto *shorthand = dyn_cast<BinaryConditionalOperator>(choice)) {
    Value common = value(shorthand->getCommon());
    opaqueValues[shorthand->getOpaqueValue()] = common;
  } else if (std::optional<bool> known = foldCondition(choice->getCond())) {
    return alternative(*known ? choice->getTrueExpr() : choice->getFalseExpr());
  }
  auto side = [&](const Expr *expr) {
    Value result = alternative(expr);
    // The side may be a C++ `throw`, which has been refused.
    return result || !type ? result : ir.constant(type, 0);
  };
  return ir.choose(
      condition(choice->getCond()), type,
      [&] { return side(choice->getTrueExpr()); },
      [&] { return side(choice->getFalseExpr()); });
}

Value Lowering::castValue(const CastExpr *cast) {
  const Expr *operand = cast->getSubExpr();
  QualType type = cast->getType();
  if (isa<ExplicitCastExpr>(cast))
    bindLengths(type);
  // A constant may be written in a type that kernels lack, as `1.0L` is.
  if (!scalarType(operand->getType(), ast, ir.getContext()))
    if (Value constant = fold(cast))
      return constant;
  switch (cast->getCastKind()) {
  case CK_LValueToRValue:
  case CK_NoOp:
  case CK_UserDefinedConversion:
    return value(operand);
  case CK_ToVoid:
    discard(operand);
    return {};
  case CK_ArrayToPointerDecay:
    return place(operand).address;
  case CK_NullToPointer:
    return operand->HasSideEffects(ast) ? Value() : ir.bytes(0);
  case CK_IntegralToBoolean:
  case CK_FloatingToBoolean:
  case CK_PointerToBoolean:
    return condition(operand);
  case CK_BitCast:
  case CK_IntegralCast:
  case CK_IntegralToFloating:
  case CK_IntegralToPointer:
  case CK_FloatingCast:
  case CK_FloatingToIntegral:
  case CK_PointerToIntegral:
    fastMath(cast);
    return convert(value(operand), operand->getType(), type);
  case CK_DerivedToBase:
    return baseOffset(cast) == 0 ? value(operand) : Value();
  case CK_UncheckedDerivedToBase:
    return cast->isGLValue() ? Value()
                             : ir.advance(value(operand), baseOffset(cast));
  case CK_LValueToRValueBitCast: {
    Value bits = value(operand);
    if (obstacle || bits.getType().isInteger(1) || typeOf(type).isInteger(1))
      return {};
    return ir.emit<arith::BitcastOp>(typeOf(type), bits);
  }
  default:
    typeOf(operand->getType()->isFunctionType() ? type : operand->getType());
    return {};
  }
}

Value Lowering::unaryValue(const UnaryOperator *unary) {
  const Expr *operand = unary->getSubExpr();
  if (unary->isIncrementDecrementOp())
    return update(unary).second;
  switch (unary->getOpcode()) {
  case UO_Deref:
    return read(unary);
  case UO_AddrOf:
    return place(operand).address;
  case UO_Plus:
    return value(operand);
  case UO_LNot:
    return ir.resize(condition(unary), typeOf(unary->getType()), false);
  case UO_Not: {
    Value bits = value(operand);
    return ir.emit<arith::XOrIOp>(bits, ir.constant(bits.getType(), -1));
  }
  case UO_Minus: {
    Value number = value(operand);
    if (isa<mlir::FloatType>(number.getType()))
      return ir.emit<arith::NegFOp>(number, fastMath(unary));
    return integerArithmetic(BO_Sub, ir.constant(number.getType(), 0), number,
                             unary->getType());
  }
  default:
    typeOf(operand->getType());
    return {};
  }
}

Value Lowering::sizeValue(const UnaryExprOrTypeTraitExpr *size) {
  QualType type = size->getTypeOfArgument();
  if (size->getKind() != UETT_SizeOf || !type->isVariableArrayType())
    return fold(size);
  if (size->isArgumentType())
    bindLengths(type);
  else
    discard(size->getArgumentExpr());
  return obstacle ? Value() : sizeOf(type);
}

std::pair<Place, Value> Lowering::update(const Expr *expr) {
  const auto *unary = dyn_cast<UnaryOperator>(expr);
  const auto *binary = dyn_cast<BinaryOperator>(expr);
  Value stored = binary ? value(binary->getRHS()) : Value();
  const Expr *lvalue = unary ? unary->getSubExpr() : binary->getLHS();
  Place target = place(lvalue);
  if (obstacle)
    return {target, placeholder(target.type)};
  if (namedVariable(lvalue->IgnoreParens()) &&
      !target.address.getDefiningOp<AllocaOp>())
    ++assignmentsInMemory;

  if (binary && target.type->isBooleanType() &&
      (binary->getOpcode() == BO_OrAssign ||
       binary->getOpcode() == BO_AndAssign)) {
    // On the byte itself, `found |= test` is a plain reduction.
    bool isOr = binary->getOpcode() == BO_OrAssign;
    Value bit = isNonZero(
        isOr ? stored : ir.both(stored, ir.constant(stored.getType(), 1)));
    Value operand = ir.resize(bit, ir.getI8Type(), /*isSigned=*/false);
    Value byte = loadBits(target);
    byte = isOr ? ir.either(byte, operand) : ir.both(byte, operand);
    storeBits(byte, target);
    return {target, isNonZero(byte)};
  }

  Value old;
  if (unary) {
    old = load(target);
    stored = increment(unary, old);
  } else if (const auto *compound = dyn_cast<CompoundAssignOperator>(expr)) {
    QualType wide = compound->getComputationResultType();
    old = convert(load(target), target.type, compound->getComputationLHSType());
    stored =
        convert(arithmetic(compound, old, stored, wide), wide, target.type);
  }
  store(stored, target);
  return {target, unary && unary->isPostfix() ? old : stored};
}

} // namespace weft
