// Loads, stores, sizes of types and pointer arithmetic.
#include "frontend/lowering/Lowering.h"

#include "clang/Basic/CodeGenOptions.h"

using namespace clang;
using mlir::Value;
namespace arith = mlir::arith;

namespace weft {

/// Refuses what must be left as it is. Returns the type class, or null.
mlir::StringAttr Lowering::checkAccess(const Place &place) {
  if (place.type.isVolatileQualified())
    refuse("Volatile", "'" + sourceName(place.location) + "' is volatile",
           "remove 'volatile', or use a plain copy in the loop");
  if (place.type.hasAddressSpace())
    refuse("AddressSpace",
           "'" + sourceName(place.location) + "' is in another address space",
           "use a plain copy in the loop");
  if (place.mayAlias || file.options.RelaxedAliasing)
    return {};
  StringRef typeClass = typeClassOf(place.type);
  return typeClass.empty() ? mlir::StringAttr() : ir.getStringAttr(typeClass);
}

static mlir::UnitAttr unaligned(const Place &place, mlir::Type type) {
  return place.alignment.getQuantity() * 8 < type.getIntOrFloatBitWidth()
             ? mlir::UnitAttr::get(type.getContext())
             : mlir::UnitAttr();
}

Value Lowering::loadBits(const Place &place) {
  mlir::Type type = storedType(typeOf(place.type));
  return ir.create<LoadOp>(place.location, type, place.address,
                           checkAccess(place), unaligned(place, type));
}

void Lowering::storeBits(Value bits, const Place &place) {
  ir.create<StoreOp>(place.location, bits, place.address, checkAccess(place),
                     unaligned(place, bits.getType()));
}

Value Lowering::load(const Place &place) {
  Value bits = loadBits(place);
  return typeOf(place.type).isInteger(1) ? isNonZero(bits) : bits;
}

void Lowering::store(Value value, const Place &place) {
  if (typeOf(place.type).isInteger(1))
    value = ir.resize(value, ir.getI8Type(), /*isSigned=*/false);
  storeBits(value, place);
}

static arith::IntegerOverflowFlags offsetOverflow(const ASTContext &ast) {
  return ast.getLangOpts().PointerOverflowDefined
             ? arith::IntegerOverflowFlags::none
             : arith::IntegerOverflowFlags::nsw;
}

/// In bytes, as an i64.
Value Lowering::sizeOf(QualType type) {
  if (type->isVoidType() || type->isFunctionType())
    return ir.bytes(1);
  const VariableArrayType *array = ast.getAsVariableArrayType(type);
  if (!array)
    return ir.bytes(ast.getTypeSizeInChars(type).getQuantity());

  const Expr *expr = array->getSizeExpr();
  Value length;
  if (Value slot = frame->lengths.lookup(expr)) {
    length = ir.load(ir.getI64Type(), slot);
  } else if (!expr || frame->caller) {
    refuse("VariableLength",
           "the length in '" + type.getAsString() + "' is unknown",
           "compute the subscripts yourself");
    return ir.bytes(1);
  } else if (isFixedExpression(expr,
                               /*allowUnknowns=*/!threading.inDirective)) {
    // The same values as in the bounds of loops tell more than an opaque size.
    length = convert(value(expr), expr->getType(), ast.getSizeType());
  } else {
    return outerArraySize(array);
  }
  return ir.emit<arith::MulIOp>(length, sizeOf(array->getElementType()),
                                offsetOverflow(ast));
}

/// Evaluates the array lengths that are written in `type`.
void Lowering::bindLengths(QualType type) {
  while (type->isVariablyModifiedType() && !obstacle) {
    const clang::Type *node = type.getTypePtr();
    if (isa<TypedefType, AutoType>(node))
      return;
    const auto *array = dyn_cast<VariableArrayType>(node);
    const Expr *length = array ? array->getSizeExpr() : nullptr;
    if (isa<TypeOfExprType, FunctionType, AtomicType>(node) ||
        (length && length->HasSideEffects(ast)))
      return refuse("VariableLength",
                    "the type '" + type.getAsString() +
                        "' has effects of its own",
                    "give each length as a plain variable");
    if (length && !frame->lengths.contains(length)) {
      Place slot = allocate(ast.getSizeType(), "");
      store(convert(value(length), length->getType(), slot.type), slot);
      frame->lengths[length] = slot.address;
    }
    if (isa<clang::ArrayType>(node))
      type = cast<clang::ArrayType>(node)->getElementType();
    else if (isa<clang::PointerType, ReferenceType>(node))
      type = node->getPointeeType();
    else
      type = type.getSingleStepDesugaredType(ast);
  }
}

Value Lowering::offsetPointer(Value pointer, QualType pointee, Value index,
                              bool isSigned, bool subtract) {
  if (obstacle)
    return pointer;
  arith::IntegerOverflowFlags flags = offsetOverflow(ast);
  Value count = ir.resize(index, ir.getI64Type(), isSigned);
  Value bytes = ir.emit<arith::MulIOp>(count, sizeOf(pointee), flags);
  if (subtract)
    bytes = ir.emit<arith::SubIOp>(ir.bytes(0), bytes, flags);
  return ir.emit<AdvanceOp>(ir.getI64Type(), pointer, bytes);
}

} // namespace weft
