// x86's instructions for dot products, idioms, shifts and conversions.
#include "backend/targets/X86Emitter.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft {

Value *X86Emitter::multiplyPairs(Value *lhs, Value *rhs) {
  StringRef name = totalBits(lhs->getType()) == 512 ? "pmaddw.d" : "pmadd.wd";
  return callPadded(widened("sse2", name, lhs), 32, {lhs, rhs});
}

Value *X86Emitter::multiplyQuads(Value *sum, Value *unsignedBytes,
                                 Value *signedBytes) {
  unsigned bits = std::max(totalBits(sum->getType()), 128U);
  return callPadded(
      named("avx512.vpdpbusd." + Twine(bits)), 32,
      {sum, reinterpret(unsignedBytes, 32), reinterpret(signedBytes, 32)});
}

// Flipping a factor's top bit changes its signedness, and the product by a
// multiple of the other factor, which a second product takes back.
Value *X86Emitter::dotStep(Value *sum, Factor lhs, Factor rhs) {
  if (lhs.isSigned)
    std::swap(lhs, rhs);
  unsigned bits = laneBits(lhs.value);
  Value *a = lhs.value, *b = rhs.value, *top = integer(a, 1U << (bits - 1));
  if (bits == 16 && rhs.isSigned) {
    if (lhs.isSigned)
      return CreateAdd(sum, multiplyPairs(a, b));
    sum = CreateAdd(sum, multiplyPairs(CreateXor(a, top), b));
    return CreateSub(sum, multiplyPairs(top, b));
  }
  if (bits == 16 || !has.vnni)
    return Emitter::dotStep(sum, lhs, rhs);
  if (lhs.isSigned != rhs.isSigned)
    return multiplyQuads(sum, a, b);
  Value *none = zero(sum->getType());
  Value *excess =
      lhs.isSigned ? multiplyQuads(none, top, b) : multiplyQuads(none, a, top);
  (lhs.isSigned ? a : b) = CreateXor(lhs.isSigned ? a : b, top);
  return multiplyQuads(CreateSub(sum, excess), a, b);
}

Value *X86Emitter::sumAbsDiffStep(Value *sum, Value *lhs, Value *rhs) {
  Value *totals = callPadded(widened("sse2", "psad.bw", lhs), 64, {lhs, rhs});
  return CreateAdd(sum, slice(reinterpret(totals, 32), 0, lanesIn(sum)));
}

Value *X86Emitter::idiom(Idiom kind, bool isSigned, Value *lhs, Value *rhs) {
  unsigned bits = laneBits(lhs);
  StringRef name;
  if (kind == Idiom::Average && !isSigned && bits <= 16)
    name = bits == 8 ? "pavg.b" : "pavg.w";
  if (kind == Idiom::MulHigh && bits == 16)
    name = isSigned ? "pmulh.w" : "pmulhu.w";
  bool rounds = kind == Idiom::MulRound && has.ssse3;
  if (rounds)
    name = "pmul.hr.sw";
  if (name.empty() || !lhs->getType()->isVectorTy())
    return Emitter::idiom(kind, isSigned, lhs, rhs);
  return defer(lhs->getType(), {lhs, rhs}, [=, this](const Values &all, bool) {
    return perRegister(all, [&](const Values &piece) {
      return callPadded(widened(rounds ? "ssse3" : "sse2", name, piece[0]),
                        bits, piece);
    });
  });
}

// Before AVX-512, 16-bit lanes cannot shift by amounts of their own. But
// `pshufb` can look up both bytes of a power of two.
Value *X86Emitter::shiftByMultiplying(Instruction &shift) {
  Type *type = shift.getType();
  Value *value = nullptr, *amount = nullptr;
  if (!has.ssse3 || has.avx512 || !type->isVectorTy() || laneBits(type) != 16 ||
      totalBits(type) < 128 ||
      !match(&shift, m_Shl(m_Value(value), m_Value(amount))) ||
      isa<Constant>(amount) || getSplatValue(amount))
    return nullptr;
  Value *indices =
      CreateXor(CreateMul(amount, integer(amount, 0x0101)), 0x0800);
  return CreateMul(
      value, defer(type, indices, [this](const Values &all, bool) {
        constexpr uint8_t powers[16] = {1, 2, 4, 8, 16, 32, 64, 128};
        return perRegister(all, [&](const Values &piece) {
          return reinterpret(
              permute(ConstantDataVector::get(getContext(), powers),
                      reinterpret(piece[0], 8)),
              16);
        });
      }));
}

/// `cvtps2dq` rounds and converts at once.
Value *X86Emitter::roundToInteger(Instruction &conversion) {
  Type *type = conversion.getType();
  Value *real = nullptr;
  if (!match(&conversion, m_FPToSI(m_OneUse(m_Intrinsic<Intrinsic::roundeven>(
                              m_Value(real))))) ||
      !type->isVectorTy() || laneBits(type) != 32 || laneBits(real) != 32 ||
      totalBits(type) < 128)
    return nullptr;
  return defer(type, real, [this](const Values &all, bool) {
    return perRegister(all, [&](const Values &piece) {
      Type *words = integerLanes(piece[0]->getType(), 32);
      constexpr unsigned currentRounding = 4;
      if (totalBits(words) == 512)
        return CreateIntrinsic(Intrinsic::x86_avx512_mask_cvtps2dq_512,
                               {piece[0], zero(words), getInt16(UINT16_MAX),
                                getInt32(currentRounding)});
      return CreateIntrinsic(totalBits(words) == 256
                                 ? Intrinsic::x86_avx_cvt_ps2dq_256
                                 : Intrinsic::x86_sse2_cvtps2dq,
                             piece);
    });
  });
}

} // namespace weft
