// Lowerings for NEON, which also serve fixed-width vectors where SVE exists.
#include "backend/targets/NeonEmitter.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace llvm;

namespace weft {

Intrinsic::ID NeonEmitter::named(const Twine &name) {
  return Intrinsic::lookupIntrinsicID(("llvm.aarch64." + name).str());
}

Values NeonEmitter::fields(Value *aggregate, unsigned count) {
  return map_to_vector<8>(seq(count), [&](unsigned index) {
    return CreateExtractValue(aggregate, index);
  });
}

// A mask is slow to turn into bits here, so its lanes are added up instead.
Value *NeonEmitter::countLanes(Value *mask) {
  unsigned lanes = lanesIn(mask);
  if (isPrefix(mask) || lanes < 2 || lanes > 128)
    return Emitter::countLanes(mask);
  Type *type = integerLanes(mask->getType(), std::clamp(128 / lanes, 8U, 32U));
  Value *total = nullptr;
  for (Value *piece : split(CreateZExt(mask, type), 16))
    total = total ? CreateAdd(total, piece) : piece;
  return CreateZExt(
      CreateIntrinsic(getInt32Ty(), Intrinsic::aarch64_neon_uaddv, {total}),
      getInt64Ty());
}

// The vector lies in two granules. Those of the first and last active lanes are
// safe to read, and hold every active lane.
Value *NeonEmitter::emulateLoad(VectorType *type, Value *pointer, Value *mask) {
  Type *bytes = FixedVectorType::get(getInt8Ty(), granule());
  Value *any = anyLane(mask), *dummy = stackSlot(granule());
  auto granuleOf = [&](Value *lane) {
    Value *start = CreateIntrinsic(
        getPtrTy(), Intrinsic::ptrmask,
        {element(type, pointer, lane), getInt64(-uint64_t(granule()))});
    return CreateFreeze(loadWhole(bytes, opaque(orDummy(any, start, dummy))));
  };
  Value *low = granuleOf(isPrefix(mask) ? getInt64(0) : firstLane(mask));
  Value *high = granuleOf(lastLane(mask));
  Value *offset =
      CreateAnd(CreatePtrToInt(pointer, getInt8Ty()), granule() - 1);
  Value *steps = CreateStepVector(withLanes(bytes, totalBits(type) / 8));
  Value *value = permute(concat({low, high}),
                         CreateAdd(steps, splat(steps->getType(), offset)));
  return zeroInactive(CreateBitCast(value, type), mask);
}

/// Whether `ld2`, `st3` and the like can move the group.
static bool isStructured(const Group &group, bool mayTouchGap) {
  int members = static_cast<int>(group.members), factor = group.factor();
  return !group.mask && !group.type->isScalableTy() &&
         totalBits(group.type) >= 64 && lanesIn(group.type) > 1 &&
         factor >= 2 && factor <= 4 &&
         (factor == members || (factor > members && mayTouchGap));
}

Values NeonEmitter::loadRecords(const Group &group) {
  if (!isStructured(group, group.continues))
    return Emitter::loadRecords(group);
  return fields(CreateIntrinsic(named("neon.ld" + Twine(group.factor())),
                                {group.type, getPtrTy()}, {group.address}),
                group.members);
}

void NeonEmitter::storeRecords(const Group &group, ArrayRef<Value *> members) {
  if (!isStructured(group, /*mayTouchGap=*/false))
    return Emitter::storeRecords(group, members);
  Values operands(members);
  operands.push_back(group.address);
  CreateIntrinsic(getVoidTy(), named("neon.st" + Twine(group.members)),
                  operands);
}

Value *NeonEmitter::permute(Value *table, Value *indices) {
  Values operands = split(pad(table, 16), 16);
  Intrinsic::ID id = named("neon.tbl" + Twine(operands.size()));
  operands.push_back(pad(indices, 8));
  return slice(CreateIntrinsic(operands.back()->getType(), id, operands), 0,
               lanesIn(indices));
}

Value *NeonEmitter::addPairs(Value *value, bool isSigned) {
  return callPadded(isSigned ? Intrinsic::aarch64_neon_saddlp
                             : Intrinsic::aarch64_neon_uaddlp,
                    2 * laneBits(value), value);
}

Value *NeonEmitter::dotBytes(StringRef set, Value *sum, Factor lhs,
                             Factor rhs) {
  if (lhs.isSigned)
    std::swap(lhs, rhs);
  StringRef signs = lhs.isSigned ? "s" : rhs.isSigned ? "us" : "u";
  return callPadded(named(set + "." + signs + "dot"), 32,
                    {sum, lhs.value, rhs.value});
}

Value *NeonEmitter::dotStep(Value *sum, Factor lhs, Factor rhs) {
  if (laneBits(lhs.value) == 16)
    return widenedDot(sum, lhs, rhs);
  if (lhs.isSigned == rhs.isSigned ? has.dotProduct : has.mixedDotProduct)
    return dotBytes("neon", sum, lhs, rhs);
  for (Value *half : split(wideProduct(lhs, rhs), lanesIn(lhs.value) / 2))
    sum = CreateAdd(sum, addPairs(half, lhs.isSigned || rhs.isSigned));
  return sum;
}

Value *NeonEmitter::sumAbsDiffStep(Value *sum, Value *lhs, Value *rhs) {
  if (has.dotProduct || isScalable(sum))
    return Emitter::sumAbsDiffStep(sum, lhs, rhs);
  Value *distance = idiom(Idiom::AbsDiff, false, lhs, rhs);
  return CreateAdd(sum, addPairs(addPairs(distance, false), false));
}

Value *NeonEmitter::idiom(Idiom kind, bool isSigned, Value *lhs, Value *rhs) {
  StringRef name = kind == Idiom::Average   ? "rhadd"
                   : kind == Idiom::HalfSum ? "hadd"
                   : kind == Idiom::AbsDiff ? "abd"
                                            : "";
  if (name.empty() || !isa<FixedVectorType>(lhs->getType()) ||
      laneBits(lhs) == 64)
    return Emitter::idiom(kind, isSigned, lhs, rhs);
  Intrinsic::ID id = named((isSigned ? "neon.s" : "neon.u") + name);
  return perRegister({lhs, rhs}, [&](const Values &piece) {
    return callPadded(id, laneBits(lhs), piece);
  });
}

// LLVM divides lane by lane if a division by a constant spans registers.
void NeonEmitter::legalize(Function &function) {
  replaceEach(function, [&](Instruction &division) -> Value * {
    Type *type = division.getType();
    if (!division.isIntDivRem() || !isa<FixedVectorType>(type) ||
        !isa<Constant>(division.getOperand(1)) ||
        registerLanes(type) == lanesIn(type))
      return nullptr;
    auto opcode = cast<BinaryOperator>(division).getOpcode();
    return perRegister(Values(division.operands()), [&](const Values &piece) {
      return emptyAssembly(CreateBinOp(opcode, piece[0], piece[1]), "=w,0",
                           MemoryEffects::none());
    });
  });
  Emitter::legalize(function);
}

} // namespace weft
