// Makes masks and answers questions about them.
#include "backend/emit/Emitter.h"

using namespace llvm;

namespace weft {

unsigned Emitter::registerLanes(Type *vector) const {
  unsigned bits = vector->isScalableTy() ? scalableBits : fixedBits;
  return std::clamp(bits / std::max(laneBits(vector), 8U), 1U, lanesIn(vector));
}

Value *Emitter::clampCount(Type *vector, Value *count) {
  count = CreateBinaryIntrinsic(Intrinsic::smax, count, getInt64(0));
  return CreateBinaryIntrinsic(Intrinsic::umin, count, laneCount(vector));
}

Value *Emitter::compareSteps(Type *vector, unsigned bits, Value *count) {
  // Half of the range is lost to the sign: SSE2 compares nothing else.
  bits = std::clamp(bits, lanesIn(vector) < 128 ? 8U : 16U, 32U);
  Type *type = integerLanes(vector, bits);
  count = CreateTrunc(clampCount(vector, count), type->getScalarType());
  return CreateICmpSLT(CreateStepVector(type), splat(type, count));
}

Value *Emitter::firstLanes(VectorType *mask, Value *count) {
  return compareSteps(mask, 4 * fixedBits / lanesIn(mask), count);
}

Value *Emitter::laneMask(Type *vector, Value *count) {
  Value *mask = firstLanes(integerLanes(vector, 1), count);
  prefixes[mask] = count;
  return mask;
}

Value *Emitter::prefixLength(Value *mask) {
  Value *count = prefixCount(mask);
  return count ? clampCount(mask->getType(), count) : nullptr;
}

Values Emitter::splitMask(Value *mask, Type *whole, Type *piece) {
  unsigned lanes = lanesIn(piece);
  if (!mask)
    return Values(lanesIn(whole) / lanes, nullptr);
  Value *count = prefixCount(mask);
  if (!count)
    return split(mask, lanes);
  // A new compare is cheaper than changing the width of the old one's lanes.
  if (!hasMaskRegisters(whole))
    mask = compareSteps(whole, laneBits(piece), count);
  Values pieces = split(mask, lanes);
  prefixes[pieces[0]] = count;
  for (unsigned index : seq<unsigned>(1, pieces.size()))
    prefixes[pieces[index]] =
        CreateSub(clampCount(whole, count), scaled(whole, index * lanes));
  return pieces;
}

Value *Emitter::maskBits(Value *mask) {
  return CreateBitCast(mask, getIntNTy(lanesIn(mask)));
}

Value *Emitter::zeroInactive(Value *value, Value *mask) {
  return mask ? CreateSelect(mask, value, zero(value->getType())) : value;
}

/// The type of the lanes whose comparison gave `mask`, or else its own.
static Type *comparedType(Value *mask, unsigned depth = 4) {
  if (auto *compare = dyn_cast<CmpInst>(mask))
    return compare->getOperand(0)->getType();
  if (auto *logic = dyn_cast<BinaryOperator>(mask); logic && depth > 0)
    for (Value *operand : logic->operands())
      if (Type *type = comparedType(operand, depth - 1); laneBits(type) > 1)
        return type;
  return mask->getType();
}

Value *Emitter::anyLane(Value *mask) {
  if (Value *count = prefixCount(mask))
    return CreateICmpSGT(count, getInt64(0));
  Values pieces = split(mask, registerLanes(comparedType(mask)));
  for (unsigned half = pieces.size() / 2; half > 0; half /= 2)
    for (unsigned index : seq(half))
      pieces[index] = CreateOr(pieces[index], pieces[index + half]);
  return isScalable(mask) ? CreateOrReduce(pieces[0])
                          : CreateIsNotNull(maskBits(pieces[0]));
}

Value *Emitter::countLanes(Value *mask) {
  if (Value *length = prefixLength(mask))
    return length;
  Value *total = nullptr;
  for (Value *piece : split(mask, 64)) {
    Value *count = CreateUnaryIntrinsic(
        Intrinsic::ctpop, CreateZExt(maskBits(piece), getInt64Ty()));
    total = total ? CreateAdd(total, count) : count;
  }
  return total;
}

Value *Emitter::firstLane(Value *mask) {
  if (!isScalable(mask))
    return CreateZExtOrTrunc(
        CreateBinaryIntrinsic(Intrinsic::cttz, maskBits(mask), getFalse()),
        getInt64Ty());
  Value *first = nullptr;
  for (Value *piece : reverse(split(mask, registerLanes(mask->getType())))) {
    Value *own = CreateIntrinsic(
        getInt64Ty(), Intrinsic::experimental_cttz_elts, {piece, getFalse()});
    Value *isEmpty = CreateICmpEQ(own, laneCount(piece->getType()));
    first = first ? CreateSelect(isEmpty, CreateAdd(own, first), own) : own;
  }
  return first;
}

Value *Emitter::lastLane(Value *mask) {
  if (Value *length = prefixLength(mask))
    return CreateSub(length, getInt64(1));
  Value *after =
      isScalable(mask)
          ? firstLane(CreateVectorReverse(mask))
          : CreateBinaryIntrinsic(Intrinsic::ctlz, maskBits(mask), getFalse());
  return CreateSub(CreateSub(laneCount(mask->getType()), getInt64(1)),
                   CreateZExtOrTrunc(after, getInt64Ty()));
}

} // namespace weft
