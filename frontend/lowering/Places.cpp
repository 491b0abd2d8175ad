// Lowers lvalues to addresses.
#include "frontend/lowering/Lowering.h"

#include "clang/AST/RecordLayout.h"

using namespace clang;
using mlir::Value;

namespace weft {

Place Lowering::place(const Expr *expr) {
  expr = skipWrappers(expr);
  Visit visit(*this, expr);
  if (!visit)
    return placeAt(ir.bytes(0), expr->getType());
  Place found = unnamedPlace(expr);
  found.type = expr->getType();
  found.mayAlias |= mayAliasAnything(found.type);
  const VarDecl *variable = namedVariable(expr);
  if (!obstacle)
    found.location =
        variable ? ir.named(variable->getName()) : ir.named(sourceText(expr));
  return found;
}

Place Lowering::unnamedPlace(const Expr *expr) {
  QualType type = expr->getType();
  const auto *unary = dyn_cast<UnaryOperator>(expr);
  const auto *binary = dyn_cast<BinaryOperator>(expr);
  if (namedVariable(expr))
    return variablePlace(cast<DeclRefExpr>(expr));
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(expr))
    return elementPlace(element);
  if (const auto *member = dyn_cast<MemberExpr>(expr))
    return memberPlace(member);
  if (unary && unary->getOpcode() == UO_Deref)
    return pointee(unary->getSubExpr());
  if (const auto *text = dyn_cast<clang::StringLiteral>(expr))
    return placeAt(stringAddress(text), type);
  if (const auto *literal = dyn_cast<CompoundLiteralExpr>(expr);
      literal && !literal->isFileScope()) {
    bindLengths(type);
    return temporary(literal->getInitializer());
  }
  if (expr->isPRValue() && isAggregate(type))
    return temporary(expr);
  if (const auto *materialized = dyn_cast<MaterializeTemporaryExpr>(expr))
    return temporary(materialized->getSubExpr());
  if (const auto *cast = dyn_cast<CastExpr>(expr))
    return castPlace(cast);
  if (binary && binary->isCommaOp()) {
    discard(binary->getLHS());
    return place(binary->getRHS());
  }
  if ((unary && unary->isIncrementDecrementOp()) ||
      (binary && binary->isAssignmentOp()))
    return update(expr).first;

  Value address;
  if (const auto *invocation = dyn_cast<CallExpr>(expr))
    address = callValue(invocation, ast.getLValueReferenceType(type));
  else if (const auto *either = dyn_cast<ConditionalOperator>(expr))
    address = choice(either, ir.getI64Type(),
                     [&](const Expr *side) { return place(side).address; });
  else
    refuseConstruct(expr);
  Place anywhere = placeAt(address ? address : ir.bytes(0), type);
  // The sides of a conditional may be members of unions.
  anywhere.mayAlias |= isa<ConditionalOperator>(expr);
  return anywhere;
}

Place Lowering::variablePlace(const DeclRefExpr *reference) {
  const VarDecl *variable = namedVariable(reference);
  QualType type = reference->getType();
  if (Value slot = frame->references.lookup(variable))
    return placeAt(ir.load(ir.getI64Type(), slot), type);
  if (Value address = frame->addresses.lookup(variable))
    return variable->getType()->isReferenceType()
               ? placeAt(address, type)
               : slotPlace(address, type, variable->getName());
  // A constant of C++ need not have storage.
  if (reference->isNonOdrUse())
    if (Value constant = fold(reference)) {
      Place slot = allocate(type, variable->getName());
      store(constant, slot);
      return slot;
    }
  return outerVariable(reference);
}

Place Lowering::memberPlace(const MemberExpr *member) {
  const auto *field = dyn_cast<FieldDecl>(member->getMemberDecl());
  if (!field) {
    refuseConstruct(member);
    return placeAt(ir.bytes(0), member->getType());
  }
  const Expr *base = member->getBase();
  Place part =
      fieldPlace(member->isArrow() ? pointee(base) : place(base), field);
  return part.type->isReferenceType() ? placeAt(load(part), member->getType())
                                      : part;
}

Place Lowering::fieldPlace(Place record, const FieldDecl *field) {
  if (field->isBitField())
    refuse("BitField", "'" + field->getName() + "' is a bit-field",
           "use a whole integer, with shifts and masks");
  return partOf(record, ast.getFieldOffset(field) / 8, field->getType());
}

Place Lowering::castPlace(const CastExpr *cast) {
  Place source = place(cast->getSubExpr());
  switch (cast->getCastKind()) {
  case CK_NoOp:
    return source;
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    return partOf(source, baseOffset(cast), cast->getType());
  default:
    refuseConstruct(cast);
    return source;
  }
}

int64_t Lowering::baseOffset(const CastExpr *cast) {
  QualType derived = cast->getSubExpr()->getType();
  if (derived->isPointerType())
    derived = derived->getPointeeType();
  CharUnits offset = CharUnits::Zero();
  for (const CXXBaseSpecifier *base : cast->path()) {
    if (base->isVirtual()) {
      refuseConstruct(cast);
      break;
    }
    offset += ast.getASTRecordLayout(derived->getAsCXXRecordDecl())
                  .getBaseClassOffset(base->getType()->getAsCXXRecordDecl());
    derived = base->getType();
  }
  return offset.getQuantity();
}

Place Lowering::elementPlace(const ArraySubscriptExpr *element) {
  QualType type = element->getType();
  if (!element->getBase()->getType()->isPointerType()) {
    typeOf(element->getBase()->getType());
    refuseConstruct(element);
    return placeAt(ir.bytes(0), type);
  }
  const Expr *subscript = element->getIdx();
  Value index = subscript == element->getLHS() ? value(subscript) : Value();
  Place first = pointee(element->getBase());
  if (!index)
    index = value(subscript);
  first.address =
      offsetPointer(first.address, type, index, isSigned(subscript->getType()));
  first.alignment = std::min(first.alignment, placeAt({}, type).alignment);
  return first;
}

/// Keeps what is known of an array, or of `x` in `&x`, as Clang does.
Place Lowering::pointee(const Expr *pointer) {
  pointer = skipWrappers(pointer);
  QualType type = pointer->getType()->getPointeeType();
  Visit visit(*this, pointer);
  const auto *cast = dyn_cast<CastExpr>(pointer);
  const auto *unary = dyn_cast<UnaryOperator>(pointer);
  if (!visit)
    return placeAt(ir.bytes(0), type);
  if ((cast && cast->getCastKind() == CK_ArrayToPointerDecay) ||
      (unary && unary->getOpcode() == UO_AddrOf))
    return partOf(place(cast ? cast->getSubExpr() : unary->getSubExpr()), 0,
                  type);
  if (cast && llvm::is_contained({CK_BitCast, CK_NoOp}, cast->getCastKind()) &&
      cast->getSubExpr()->getType()->isPointerType()) {
    if (isa<ExplicitCastExpr>(cast))
      bindLengths(cast->getType());
    const Expr *operand = cast->getSubExpr()->IgnoreParens();
    Place source = pointee(operand);
    Place result = placeAt(source.address, type);
    if (const auto *address = dyn_cast<UnaryOperator>(operand);
        address && address->getOpcode() == UO_AddrOf &&
        isa<MemberExpr>(address->getSubExpr()->IgnoreParens()))
      result.alignment = std::min(result.alignment, source.alignment);
    if (isa<ImplicitCastExpr>(cast))
      result.mayAlias |= source.mayAlias;
    return result;
  }
  return placeAt(value(pointer), type);
}

Place Lowering::placeAt(Value address, QualType type) {
  QualType element = ast.getBaseElementType(type);
  CharUnits alignment = element->isIncompleteType() || element->isFunctionType()
                            ? CharUnits::One()
                            : ast.getTypeAlignInChars(element);
  return {address, type, alignment, mayAliasAnything(type), ir.location};
}

Place Lowering::slotPlace(Value slot, QualType type, StringRef name) {
  Place whole = placeAt(slot, type);
  whole.alignment =
      CharUnits::fromQuantity(slot.getDefiningOp<AllocaOp>().getAlignment());
  whole.mayAlias = true;
  whole.location = ir.named(name);
  return whole;
}

Place Lowering::partOf(Place whole, int64_t offset, QualType type) {
  return {ir.advance(whole.address, offset), type,
          whole.alignment.alignmentAtOffset(CharUnits::fromQuantity(offset)),
          whole.mayAlias || mayAliasAnything(type), whole.location};
}

Place Lowering::allocate(QualType type, StringRef name) {
  uint64_t bytes = 1, alignment = 1, count = 1;
  // In C, `const int n = 8; float a[n];` has a variable length only in name.
  QualType element = type;
  while (!element->isIncompleteType() && !element->isConstantSizeType()) {
    const clang::ArrayType *array = ast.getAsArrayType(element);
    uint64_t length = 0;
    if (const auto *fixed = dyn_cast_if_present<ConstantArrayType>(array))
      length = fixed->getZExtSize();
    else if (const auto *named = dyn_cast_if_present<VariableArrayType>(array))
      if (std::optional<APValue> known = evaluate(named->getSizeExpr()))
        length = known->getInt().getLimitedValue();
    if (length == 0 || length > INT32_MAX / count)
      break;
    count *= length;
    element = array->getElementType();
  }
  if (element->isIncompleteType() || !element->isConstantSizeType()) {
    refuse("VariableLength",
           "it declares the variable-length array '" + name + "'",
           "declare it before the loop");
  } else {
    bytes = std::max<uint64_t>(
        count * ast.getTypeSizeInChars(element).getQuantity(), 1);
    alignment =
        ast.getTypeAlignInChars(element.getCanonicalType()).getQuantity();
  }
  mlir::OpBuilder::InsertionGuard guard(ir);
  if (ir.getInsertionBlock() != scope)
    ir.setInsertionPointToStart(scope);
  return slotPlace(
      ir.create<AllocaOp>(ir.named(name), ir.getI64Type(), bytes, alignment),
      type, name);
}

Place Lowering::temporary(const Expr *initializer) {
  if (initializer->getType().isDestructedType())
    refuse("Cleanup", "'" + sourceText(initializer) + "' needs a cleanup",
           "create it outside the loop");
  Place slot = allocate(initializer->getType(), "");
  initialize(slot, initializer);
  return slot;
}

} // namespace weft
