// What C's types are in a kernel: scalars, alias classes and flat layouts.
#include "frontend/lowering/Types.h"

#include "compiler/ir/Limits.h"

#include "mlir/IR/BuiltinTypes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace weft {

static QualType withoutEnum(QualType type) {
  const auto *enumeration = type->getAs<EnumType>();
  return enumeration && enumeration->getDecl()->isComplete()
             ? enumeration->getDecl()->getIntegerType()
             : type;
}

static bool isScalar(QualType type, const ASTContext &ast) {
  type = withoutEnum(type);
  if (type->isPointerType() || type->isReferenceType())
    return !type->getPointeeType().hasAddressSpace();
  return type->isSpecificBuiltinType(BuiltinType::Float) ||
         type->isSpecificBuiltinType(BuiltinType::Double) ||
         (type->isBuiltinType() && type->isIntegerType() &&
          ast.getTypeSize(type) <= 64);
}

mlir::Type scalarType(QualType type, const ASTContext &ast,
                      mlir::MLIRContext *context) {
  if (!isScalar(type, ast))
    return {};
  if (type->isSpecificBuiltinType(BuiltinType::Float))
    return mlir::Float32Type::get(context);
  if (type->isSpecificBuiltinType(BuiltinType::Double))
    return mlir::Float64Type::get(context);
  return mlir::IntegerType::get(
      context, type->hasBooleanRepresentation() ? 1 : ast.getTypeSize(type));
}

mlir::Type storedType(mlir::Type scalar) {
  return scalar.isInteger(1) ? mlir::IntegerType::get(scalar.getContext(), 8)
                             : scalar;
}

StringRef typeClassOf(QualType scalar) {
  const auto *builtin = withoutEnum(scalar)->getAs<BuiltinType>();
  if (!builtin)
    return "pointer";
  switch (builtin->getKind()) {
  case BuiltinType::Bool:
    return "bool";
  case BuiltinType::Short:
  case BuiltinType::UShort:
    return "short";
  case BuiltinType::Int:
  case BuiltinType::UInt:
    return "int";
  case BuiltinType::Long:
  case BuiltinType::ULong:
    return "long";
  case BuiltinType::LongLong:
  case BuiltinType::ULongLong:
    return "long long";
  case BuiltinType::Float:
    return "float";
  case BuiltinType::Double:
    return "double";
  default:
    return "";
  }
}

bool mayAliasAnything(QualType type) {
  if (const TagDecl *tag = type->getAsTagDecl();
      tag && (tag->isUnion() || tag->hasAttr<MayAliasAttr>()))
    return true;
  for (const auto *alias = type->getAs<TypedefType>(); alias;
       alias = alias->desugar()->getAs<TypedefType>())
    if (alias->getDecl()->hasAttr<MayAliasAttr>())
      return true;
  return false;
}

void appendFiller(int64_t begin, int64_t end, const ASTContext &ast,
                  Pieces &pieces) {
  while (begin < end) {
    int64_t size = 8;
    while (size > end - begin || begin % size != 0)
      size /= 2;
    pieces.push_back({begin, ast.getIntTypeForBitwidth(size * 8, false),
                      /*isFiller=*/true, /*mayAlias=*/true});
    begin += size;
  }
}

/// Appends the scalars in `whole` that have their bytes to themselves.
static bool appendScalars(Piece whole, const ASTContext &ast, Pieces &scalars) {
  QualType type = whole.type;
  if (type.isVolatileQualified() || type->isAtomicType() ||
      type->isMemberPointerType())
    return false;
  whole.mayAlias |= mayAliasAnything(type);
  if (isScalar(type, ast)) {
    scalars.push_back(whole);
  } else if (const auto *array = ast.getAsConstantArrayType(type)) {
    Piece element = whole;
    element.type = array->getElementType();
    int64_t end = whole.offset + ast.getTypeSizeInChars(type).getQuantity();
    for (; element.offset < end;
         element.offset += ast.getTypeSizeInChars(element.type).getQuantity())
      if (!appendScalars(element, ast, scalars))
        return false;
  } else if (const RecordDecl *record = type->getAsRecordDecl()) {
    if (record->hasVolatileMember())
      return false;
    for (const FieldDecl *field : record->fields()) {
      if (record->isUnion() || field->isBitField())
        continue;
      int64_t offset = whole.offset + ast.getFieldOffset(field) / 8;
      if (!appendScalars({offset, field->getType(), false, whole.mayAlias}, ast,
                         scalars))
        return false;
    }
  }
  return true;
}

std::optional<Pieces> piecesOf(QualType type, const ASTContext &ast) {
  if (type->isIncompleteType() || !type->isConstantSizeType())
    return std::nullopt;
  // Another object may lie in a C++ class's last padding, or on an empty one.
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  int64_t size = record && record->isEmpty()
                     ? 0
                     : ast.getTypeInfoDataSizeInChars(type).Width.getQuantity();
  Pieces scalars;
  if (size > limits::copiedBytes || !appendScalars({0, type}, ast, scalars))
    return std::nullopt;

  Pieces pieces;
  int64_t covered = 0;
  for (const Piece &scalar : scalars) {
    appendFiller(covered, scalar.offset, ast, pieces);
    pieces.push_back(scalar);
    covered = scalar.offset + ast.getTypeSizeInChars(scalar.type).getQuantity();
  }
  appendFiller(covered, size, ast, pieces);
  return pieces;
}

} // namespace weft
