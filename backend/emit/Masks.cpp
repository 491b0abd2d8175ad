// Makes masks and answers questions about them.
#include "backend/emit/Emitter.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace weft {

unsigned Emitter::registerLanes(Type *vector) const {
  unsigned bits = vector->isScalableTy() ? scalableBits : fixedBits;
  return std::clamp(bits / std::max(laneBits(vector), 8U), 1U, lanesIn(vector));
}

static bool isLaneCount(Type *vector, Value *value) {
  using namespace PatternMatch;
  auto lanes = m_SpecificInt(lanesIn(vector));
  return vector->isScalableTy() ? match(value, m_c_Mul(m_VScale(), lanes))
                                : match(value, lanes);
}

/// The other operand if `count` is a minimum with the number of lanes, or null.
static Value *beforeClamp(Type *vector, Value *count) {
  auto *least = dyn_cast<MinMaxIntrinsic>(count);
  return least && least->getIntrinsicID() == Intrinsic::smin &&
                 isLaneCount(vector, least->getRHS())
             ? least->getLHS()
             : nullptr;
}

Value *Emitter::clampCount(Type *vector, Value *count) {
  Value *positive = CreateBinaryIntrinsic(Intrinsic::smax, count, getInt64(0));
  return beforeClamp(vector, count)
             ? positive
             : CreateBinaryIntrinsic(Intrinsic::umin, positive,
                                     laneCount(vector));
}

Value *Emitter::compareSteps(Type *vector, unsigned bits, Value *count) {
  // Half of the range is lost to the sign: SSE2 compares nothing else.
  bits = std::clamp(bits, lanesIn(vector) < 128 ? 8U : 16U, 32U);
  Type *type = integerLanes(vector, bits);
  count = CreateTrunc(clampCount(vector, count), type->getScalarType());
  return CreateICmpSLT(CreateStepVector(type), splat(type, count));
}

Value *Emitter::firstLanes(VectorType *mask, Value *count) {
  return compareSteps(mask, std::min(4 * fixedBits / lanesIn(mask), 32U),
                      count);
}

Value *Emitter::laneMask(Type *vector, Value *count) {
  if (isLaneCount(vector, count))
    return allOnes(integerLanes(vector, 1));
  // The count is clamped later, if at all.
  if (Value *all = beforeClamp(vector, count); all && !hasActiveLength())
    count = all;
  Value *mask = firstLanes(integerLanes(vector, 1), count);
  prefixes[mask] = count;
  return mask;
}

Value *Emitter::prefixLength(Value *mask) {
  Value *count = prefixCount(mask);
  return count ? clampCount(mask->getType(), count) : nullptr;
}

Values Emitter::splitPrefix(Value *mask, Type *piece) {
  Type *whole = mask->getType();
  unsigned lanes = lanesIn(piece);
  // A new compare is cheaper than changing the width of the old one's lanes.
  Values pieces =
      hasMaskRegisters(whole)
          ? split(mask, lanes)
          : splitCompare(
                compareSteps(whole, laneBits(piece), prefixCount(mask)), lanes);
  for (auto [index, part] : enumerate(pieces)) {
    Value *count = index == 0 ? prefixCount(mask)
                              : CreateSub(prefixLength(mask),
                                          scaled(whole, index * lanes));
    prefixes[part] = count;
  }
  return pieces;
}

Values Emitter::splitCompare(Value *mask, unsigned lanes) {
  auto *compare = dyn_cast<CmpInst>(mask);
  if (!compare || lanes == lanesIn(mask))
    return split(mask, lanes);
  Values pieces = split(compare->getOperand(0), lanes);
  for (auto [lhs, rhs] :
       llvm::zip(pieces, split(compare->getOperand(1), lanes)))
    lhs = CreateCmp(compare->getPredicate(), lhs, rhs);
  return pieces;
}

// LLVM would pack the results of a wide compare into one register, only to
// unpack them again. So the logic that made the mask is redone on each piece.
Values Emitter::splitMask(Value *mask, Type *whole, Type *piece,
                          unsigned depth) {
  unsigned lanes = lanesIn(piece);
  if (!mask)
    return Values(lanesIn(whole) / lanes, nullptr);
  if (isPrefix(mask))
    return splitPrefix(mask, piece);
  auto *logic = dyn_cast<BinaryOperator>(mask);
  if (!logic || depth == 0 || lanes == lanesIn(whole))
    return splitCompare(mask, lanes);
  Values pieces = splitMask(logic->getOperand(0), whole, piece, depth - 1);
  for (auto [lhs, rhs] : llvm::zip(
           pieces, splitMask(logic->getOperand(1), whole, piece, depth - 1)))
    lhs = CreateBinOp(logic->getOpcode(), lhs, rhs);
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
  Type *compared = comparedType(mask);
  Values pieces =
      splitMask(mask, compared, withLanes(compared, registerLanes(compared)));
  for (unsigned half = pieces.size() / 2; half > 0; half /= 2)
    for (unsigned index : seq(half))
      pieces[index] = CreateOr(pieces[index], pieces[index + half]);
  return isScalable(mask) ? CreateOrReduce(pieces[0])
                          : CreateIsNotNull(maskBits(pieces[0]));
}

Value *Emitter::countLanes(Value *mask) {
  if (Value *length = prefixLength(mask))
    return length;
  if (Value *known = counted.lookup({mask, GetInsertBlock()}))
    return known;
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
  Values pieces = split(mask, registerLanes(mask->getType()));
  for (Value *piece : reverse(pieces)) {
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
