// Initializes, copies and clears structs, unions and arrays, scalar by scalar.
#include "frontend/lowering/Lowering.h"

#include "compiler/ir/Limits.h"

using namespace clang;
using mlir::Value;

namespace weft {

void Lowering::initialize(const Place &target, const Expr *initializer) {
  if (target.type->isReferenceType())
    store(place(initializer).address, target);
  else if (isAggregate(target.type))
    initializeAggregate(target, skipWrappers(initializer));
  else
    store(value(initializer), target);
}

void Lowering::initializeAggregate(const Place &target,
                                   const Expr *initializer) {
  Visit visit(*this, initializer);
  if (!visit)
    return;
  const auto *cast = dyn_cast<CastExpr>(initializer);
  const auto *binary = dyn_cast<BinaryOperator>(initializer);
  const auto *list = dyn_cast<InitListExpr>(initializer);
  if (const auto *text = dyn_cast<clang::StringLiteral>(initializer)) {
    initializeString(target, text);
  } else if (initializer->isGLValue() || isa<MemberExpr>(initializer)) {
    copy(target, place(initializer));
  } else if (cast && llvm::is_contained({CK_LValueToRValue, CK_NoOp,
                                         CK_ConstructorConversion,
                                         CK_UserDefinedConversion},
                                        cast->getCastKind())) {
    initialize(target, cast->getSubExpr());
  } else if (list && (list->isTransparent() || list->isStringLiteralInit())) {
    initialize(target, list->getInit(0));
  } else if (list && target.type->isArrayType()) {
    initializeArray(target, list);
  } else if (list) {
    initializeRecord(target, list);
  } else if (isa<ImplicitValueInitExpr>(initializer)) {
    fillWithZeros(target);
  } else if (const auto *literal = dyn_cast<CompoundLiteralExpr>(initializer)) {
    initialize(target, literal->getInitializer());
  } else if (const auto *invocation = dyn_cast<CallExpr>(initializer)) {
    call(invocation, target);
  } else if (const auto *construction =
                 dyn_cast<CXXConstructExpr>(initializer)) {
    construct(target, construction);
  } else if (const auto *either = dyn_cast<ConditionalOperator>(initializer)) {
    choice(either, {}, [&](const Expr *side) {
      initialize(target, side);
      return Value();
    });
  } else if (binary && binary->isCommaOp()) {
    discard(binary->getLHS());
    initialize(target, binary->getRHS());
  } else if (binary && binary->getOpcode() == BO_Assign) {
    copy(target, assignAggregate(binary->getLHS(), binary->getRHS()));
  } else {
    refuseConstruct(initializer);
  }
}

void Lowering::initializeArray(const Place &target, const InitListExpr *list) {
  const ConstantArrayType *array = ast.getAsConstantArrayType(target.type);
  if (!array)
    return refuseConstruct(list);
  if (pieces(target.type).empty())
    return;
  QualType element = array->getElementType();
  int64_t stride = ast.getTypeSizeInChars(element).getQuantity();
  for (uint64_t index = 0; index < array->getZExtSize(); ++index) {
    const Expr *initializer = index < list->getNumInits()
                                  ? list->getInit(index)
                                  : list->getArrayFiller();
    Place part = partOf(target, stride * index, element);
    if (initializer)
      initialize(part, initializer);
    else
      fillWithZeros(part);
  }
}

void Lowering::initializeRecord(const Place &target, const InitListExpr *list) {
  const RecordDecl *record = target.type->getAsRecordDecl();
  const auto *derived = dyn_cast<CXXRecordDecl>(record);
  if ((derived && derived->getNumBases()) || record->hasFlexibleArrayMember())
    return refuseConstruct(list);
  fillWithZeros(target, /*fillerOnly=*/true);
  ArrayRef<Expr *> initializers = list->inits();
  for (const FieldDecl *field : record->fields()) {
    if (field->isUnnamedBitField() ||
        (record->isUnion() && field != list->getInitializedFieldInUnion()))
      continue;
    if (initializers.empty())
      fillWithZeros(fieldPlace(target, field));
    else
      initialize(fieldPlace(target, field), initializers.consume_front());
  }
}

void Lowering::initializeString(const Place &target,
                                const clang::StringLiteral *text) {
  for (auto [index, piece] : llvm::enumerate(pieces(target.type)))
    storeBits(ir.constant(typeOf(piece.type), index < text->getLength()
                                                  ? text->getCodeUnit(index)
                                                  : 0),
              piecePlace(target, piece));
}

/// Returns the target. Clang finds it first in C, and last in C++.
Place Lowering::assignAggregate(const Expr *target, const Expr *source) {
  std::optional<Place> to;
  if (!ast.getLangOpts().CPlusPlus)
    to = place(target);
  Place from = aggregate(source);
  if (!to)
    to = place(target);
  copy(*to, from);
  return *to;
}

/// Where the value of `expr` is, until the next side effect.
Place Lowering::aggregate(const Expr *expr) {
  const auto *cast = dyn_cast<ImplicitCastExpr>(skipWrappers(expr));
  return place(cast && cast->getCastKind() == CK_LValueToRValue
                   ? cast->getSubExpr()
                   : expr);
}

Pieces Lowering::pieces(QualType type) {
  std::optional<Pieces> found = obstacle ? Pieces() : piecesOf(type, ast);
  if (!found)
    refuse("Aggregate",
           "it copies or fills a whole '" +
               type.getAsString(ast.getPrintingPolicy()) +
               "', which is volatile, atomic or over " +
               Twine(limits::copiedBytes) + " bytes",
           "assign only the parts that are needed");
  size += found ? found->size() : 0;
  return std::move(found).value_or(Pieces());
}

Place Lowering::piecePlace(const Place &whole, const Piece &piece) {
  Place part = partOf(whole, piece.offset, piece.type);
  part.mayAlias |= piece.mayAlias;
  if (whole.type.isVolatileQualified())
    part.type.addVolatile();
  return part;
}

void Lowering::copy(const Place &target, const Place &source) {
  Pieces parts = pieces(target.type);
  auto values = llvm::map_to_vector(parts, [&](const Piece &piece) {
    return loadBits(piecePlace(source, piece));
  });
  for (auto [piece, bits] : llvm::zip(parts, values))
    storeBits(bits, piecePlace(target, piece));
}

void Lowering::fillWithZeros(const Place &target, bool fillerOnly) {
  for (const Piece &piece : pieces(target.type))
    if (piece.isFiller || !fillerOnly)
      storeBits(ir.constant(storedType(typeOf(piece.type)), 0),
                piecePlace(target, piece));
}

} // namespace weft
