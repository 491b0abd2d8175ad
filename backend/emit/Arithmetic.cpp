// Integer idioms and sums of narrow lanes.
#include "backend/emit/Emitter.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace weft {

Value *Emitter::perRegister(ArrayRef<Value *> operands,
                            function_ref<Value *(const Values &)> step) {
  unsigned count = lanesIn(operands[0]) / registerLanes(operands[0]->getType());
  return concat(map_to_vector<8>(seq(count), [&](unsigned index) {
    return step(map_to_vector<8>(operands, [&](Value *operand) {
      unsigned lanes = lanesIn(operand) / count;
      return slice(operand, index * lanes, lanes);
    }));
  }));
}

Value *Emitter::callPadded(Intrinsic::ID id, unsigned resultLaneBits,
                           ArrayRef<Value *> operands) {
  unsigned bits = totalBits(operands[0]->getType());
  Type *type = VectorType::get(getIntNTy(resultLaneBits),
                               std::max(bits, 128U) / resultLaneBits,
                               isScalable(operands[0]));
  Value *result =
      CreateIntrinsic(type, id, map_to_vector<8>(operands, [&](Value *operand) {
                        return pad(operand, 128 / laneBits(operand));
                      }));
  return slice(result, 0, divideCeil(bits, resultLaneBits));
}

Value *Emitter::dot(Value *sum, Factor lhs, Factor rhs) {
  return perRegister({sum, lhs.value, rhs.value}, [&](const Values &piece) {
    return dotStep(piece[0], {piece[1], lhs.isSigned},
                   {piece[2], rhs.isSigned});
  });
}

// Any lane of the sum may take any product, so even and odd lanes are extended
// where they are, with no shuffle.
Value *Emitter::dotStep(Value *sum, Factor lhs, Factor rhs) {
  unsigned bits = laneBits(lhs.value);
  auto extend = [&](Factor factor, bool odd) {
    Value *pairs = reinterpret(factor.value, 2 * bits);
    if (!factor.isSigned)
      return odd ? CreateLShr(pairs, bits) : CreateAnd(pairs, maxUIntN(bits));
    return CreateAShr(odd ? pairs : CreateShl(pairs, bits), bits);
  };
  Value *total = zero(sum->getType());
  for (bool odd : {false, true}) {
    Value *a = extend(lhs, odd), *b = extend(rhs, odd);
    total = bits == 8 ? dotStep(total, {a, true}, {b, true})
                      : CreateAdd(total, CreateMul(a, b));
  }
  return CreateAdd(sum, total);
}

// A product of two bytes fits in 16 bits, whatever their signs.
Value *Emitter::wideProduct(Factor lhs, Factor rhs) {
  Type *wide = integerLanes(lhs.value->getType(), 2 * laneBits(lhs.value));
  Value *a = CreateIntCast(lhs.value, wide, lhs.isSigned);
  return CreateMul(a, CreateIntCast(rhs.value, wide, rhs.isSigned));
}

Value *Emitter::widenedDot(Value *sum, Factor lhs, Factor rhs) {
  Value *products = CreateIntCast(wideProduct(lhs, rhs),
                                  integerLanes(lhs.value->getType(), 32),
                                  lhs.isSigned || rhs.isSigned);
  for (Value *piece : split(products, lanesIn(sum)))
    sum = CreateAdd(sum, piece);
  return sum;
}

Value *Emitter::sumAbsDiff(Value *sum, Value *lhs, Value *rhs) {
  return perRegister({sum, lhs, rhs}, [&](const Values &piece) {
    return sumAbsDiffStep(piece[0], piece[1], piece[2]);
  });
}

Value *Emitter::sumAbsDiffStep(Value *sum, Value *lhs, Value *rhs) {
  Value *distance = idiom(Idiom::AbsDiff, false, lhs, rhs);
  return dotStep(sum, {distance, false}, {integer(distance, 1), false});
}

/// The high half of a product of 64-bit lanes, from four of their halves.
static Value *mulHigh64(Emitter &b, bool isSigned, Value *lhs, Value *rhs) {
  auto low = [&](Value *value) { return b.CreateAnd(value, UINT32_MAX); };
  auto high = [&](Value *value) { return b.CreateLShr(value, 32); };
  Value *l0 = low(lhs), *l1 = high(lhs), *r0 = low(rhs), *r1 = high(rhs);
  Value *carry = high(b.CreateMul(l0, r0));
  Value *first = b.CreateAdd(b.CreateMul(l1, r0), carry);
  Value *cross = b.CreateMul(l0, r1);
  Value *second = b.CreateAdd(cross, low(first));
  Value *result = b.CreateMul(l1, r1);
  for (Value *part : {first, second})
    result = b.CreateAdd(result, high(part));
  if (isSigned)
    for (auto [sign, other] : {std::pair(lhs, rhs), std::pair(rhs, lhs)})
      result = b.CreateSub(result, b.CreateAnd(b.CreateAShr(sign, 63), other));
  return result;
}

// These are the forms that LLVM's instruction selection knows.
Value *Emitter::idiom(Idiom kind, bool isSigned, Value *lhs, Value *rhs) {
  auto call = [&](Intrinsic::ID ifSigned, Intrinsic::ID ifUnsigned) {
    return CreateBinaryIntrinsic(isSigned ? ifSigned : ifUnsigned, lhs, rhs);
  };
  auto halfDifference = [&] {
    Value *differing = CreateXor(lhs, rhs);
    return isSigned ? CreateAShr(differing, 1) : CreateLShr(differing, 1);
  };
  switch (kind) {
  case Idiom::AddSat:
    return call(Intrinsic::sadd_sat, Intrinsic::uadd_sat);
  case Idiom::SubSat:
    return call(Intrinsic::ssub_sat, Intrinsic::usub_sat);
  case Idiom::Average: {
    Value *either = CreateOr(lhs, rhs);
    return CreateSub(either, halfDifference());
  }
  case Idiom::HalfSum: {
    Value *both = CreateAnd(lhs, rhs);
    return CreateAdd(both, halfDifference());
  }
  case Idiom::AbsDiff: {
    Value *larger = call(Intrinsic::smax, Intrinsic::umax);
    return CreateSub(larger, call(Intrinsic::smin, Intrinsic::umin));
  }
  case Idiom::MulHigh:
  case Idiom::MulRound:
    break;
  }
  unsigned bits = laneBits(lhs);
  if (bits == 64 && lhs->getType()->isVectorTy())
    return mulHigh64(*this, isSigned, lhs, rhs);
  Type *wide = lhs->getType()->getWithNewBitWidth(2 * bits);
  Value *a = CreateIntCast(lhs, wide, isSigned);
  Value *product = CreateMul(a, CreateIntCast(rhs, wide, isSigned));
  if (kind == Idiom::MulRound)
    product = CreateAdd(product, integer(product, uint64_t{1} << (--bits - 1)));
  return CreateTrunc(CreateLShr(product, bits), lhs->getType());
}

} // namespace weft
