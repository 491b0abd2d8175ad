// Lowerings of scalable vectors for SVE and SVE2.
#include "backend/targets/NeonEmitter.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft {
namespace {

class SveEmitter final : public NeonEmitter {
public:
  using NeonEmitter::NeonEmitter;

  Value *countLanes(Value *mask) override;
  Value *readableBytes(Value *address, bool downward) override;
  Value *idiom(Idiom kind, bool isSigned, Value *lhs, Value *rhs) override;
  void legalize(Function &function) override;

private:
  bool hasMaskedAccess(Type *vector) const override {
    return vector->isScalableTy() || totalBits(vector) == 128;
  }
  unsigned tableLanes(Type *vector) const override {
    return vector->isScalableTy() ? 128 / laneBits(vector)
                                  : NeonEmitter::tableLanes(vector);
  }
  /// `compact` takes no lanes of under 32 bits.
  unsigned compressLanes(Type *vector) const override {
    return vector->isScalableTy() ? std::min(registerLanes(vector), 4U)
                                  : NeonEmitter::compressLanes(vector);
  }

  Value *firstLanes(VectorType *mask, Value *count) override;
  Values loadRecords(const Group &group) override;
  void storeRecords(const Group &group, ArrayRef<Value *> members) override;
  Value *permute(Value *table, Value *indices) override;
  Value *compress(Value *value, Value *mask) override;
  Value *expand(Value *value, Value *mask) override;
  Value *slideUp(Value *fill, Value *value, Value *count) override;
  Value *dotStep(Value *sum, Factor lhs, Factor rhs) override;

  Value *whileBelow(Type *mask, Value *first, Value *end) {
    return CreateIntrinsic(mask, Intrinsic::get_active_lane_mask, {first, end});
  }
  Value *atLeastZero(Value *value) {
    return CreateBinaryIntrinsic(Intrinsic::smax, value, getInt64(0));
  }
  Value *toContainers(Value *value);
  Value *fromContainers(Value *value, Type *type);
  Value *recordMask(const Group &group);
  Value *directMask(Instruction &mask);
};

} // namespace

/// Lanes that do not fill a register are spread over it, and intrinsics take
/// only the type of their containers.
Value *SveEmitter::toContainers(Value *value) {
  return CreateZExt(reinterpret(value, laneBits(value)),
                    integerLanes(value->getType(), 128 / lanesIn(value)));
}

Value *SveEmitter::fromContainers(Value *value, Type *type) {
  return CreateBitCast(CreateTrunc(value, integerLanes(type, laneBits(type))),
                       type);
}

Value *SveEmitter::firstLanes(VectorType *mask, Value *count) {
  return mask->isScalableTy()
             ? whileBelow(mask, getInt64(0), atLeastZero(count))
             : NeonEmitter::firstLanes(mask, count);
}

Value *SveEmitter::countLanes(Value *mask) {
  if (!isScalable(mask) || isPrefix(mask))
    return NeonEmitter::countLanes(mask);
  Value *total = nullptr;
  for (Value *piece : split(mask, 16)) {
    Value *count = CreateIntrinsic(getInt64Ty(), Intrinsic::aarch64_sve_cntp,
                                   {piece, piece});
    total = total ? CreateAdd(total, count) : count;
  }
  return total;
}

// A non-faulting load tells how much of the next register's worth is readable.
// It may give up early for no reason, but the granule is certain.
Value *SveEmitter::readableBytes(Value *address, bool downward) {
  Value *certain = NeonEmitter::readableBytes(address, downward);
  if (downward)
    return certain;
  Type *bytes = ScalableVectorType::get(getInt8Ty(), 16);
  CreateIntrinsic(Intrinsic::aarch64_sve_setffr, {});
  CreateIntrinsic(
      bytes, Intrinsic::aarch64_sve_ldnf1,
      {allOnes(integerLanes(bytes, 1)), CreateIntToPtr(address, getPtrTy())});
  Value *probed = countLanes(CreateIntrinsic(Intrinsic::aarch64_sve_rdffr, {}));
  return CreateBinaryIntrinsic(Intrinsic::umax, certain, probed);
}

/// Whether `ld2`, `st3` and the like are the best way to move the group.
static bool isStructured(const Group &group) {
  return group.type->isScalableTy() &&
         group.factor() == static_cast<int>(group.members) &&
         (group.members == 3 ||
          (group.members <= 4 && totalBits(group.type) == 128));
}

Value *SveEmitter::recordMask(const Group &group) {
  unsigned lanes = 128 / laneBits(group.type);
  if (!group.mask)
    return pad(allOnes(integerLanes(group.type, 1)), lanes);
  if (lanes > lanesIn(group.type) && isPrefix(group.mask))
    return laneMask(withLanes(group.type, lanes), prefixLength(group.mask));
  return pad(group.mask, lanes);
}

Values SveEmitter::loadRecords(const Group &group) {
  if (!isStructured(group))
    return NeonEmitter::loadRecords(group);
  Value *mask = recordMask(group);
  Values members =
      fields(CreateIntrinsic(named("sve.ld" + Twine(group.members) + ".sret"),
                             {withLanes(group.type, lanesIn(mask))},
                             {mask, group.address}),
             group.members);
  for (Value *&member : members)
    member = slice(member, 0, lanesIn(group.type));
  return members;
}

void SveEmitter::storeRecords(const Group &group, ArrayRef<Value *> members) {
  if (!isStructured(group))
    return NeonEmitter::storeRecords(group, members);
  Value *mask = recordMask(group);
  Values operands;
  for (Value *member : members)
    operands.push_back(pad(member, lanesIn(mask)));
  operands.append({mask, group.address});
  CreateIntrinsic(getVoidTy(), named("sve.st" + Twine(group.members)),
                  operands);
}

Value *SveEmitter::permute(Value *table, Value *indices) {
  if (!isScalable(indices))
    return NeonEmitter::permute(table, indices);
  unsigned bits = laneBits(indices);
  Type *type = withLanes(indices->getType(), 128 / bits);
  table = CreateInsertVector(type, UndefValue::get(type),
                             pad(table, 128 / bits), getInt64(0));
  Value *found = CreateIntrinsic(type, Intrinsic::aarch64_sve_tbl,
                                 {table, pad(indices, 128 / bits)});
  return slice(CreateFreeze(found), 0, lanesIn(indices));
}

// LLVM compiles its own scalable compress-store and expand-load wrongly.
Value *SveEmitter::compress(Value *value, Value *mask) {
  if (!isScalable(value))
    return NeonEmitter::compress(value, mask);
  Value *wide = toContainers(value);
  return fromContainers(CreateIntrinsic(wide->getType(),
                                        Intrinsic::aarch64_sve_compact,
                                        {mask, wide}),
                        value->getType());
}

Value *SveEmitter::expand(Value *value, Value *mask) {
  if (!isScalable(value))
    return NeonEmitter::expand(value, mask);
  Value *wide = toContainers(value);
  Value *ones = CreateZExt(mask, wide->getType());
  Value *ranks =
      CreateSub(scan(Intrinsic::vector_reduce_add, ones, nullptr), ones);
  wide = CreateIntrinsic(wide->getType(), Intrinsic::aarch64_sve_tbl,
                         {wide, ranks});
  return zeroInactive(fromContainers(wide, value->getType()), mask);
}

Value *SveEmitter::slideUp(Value *fill, Value *value, Value *count) {
  Type *type = value->getType();
  Value *first = whileBelow(integerLanes(type, 1), getInt64(0), count);
  Value *wide = toContainers(value);
  return fromContainers(CreateIntrinsic(wide->getType(),
                                        Intrinsic::aarch64_sve_splice,
                                        {first, toContainers(fill), wide}),
                        type);
}

Value *SveEmitter::dotStep(Value *sum, Factor lhs, Factor rhs) {
  if (!isScalable(sum))
    return NeonEmitter::dotStep(sum, lhs, rhs);
  bool isMixed = lhs.isSigned != rhs.isSigned;
  if (laneBits(lhs.value) == 8 && (!isMixed || has.mixedDotProduct))
    return dotBytes("sve", sum, lhs, rhs);
  if (laneBits(lhs.value) == 8 || isMixed || !has.sve2)
    return Emitter::dotStep(sum, lhs, rhs);
  for (StringRef half : {"b", "t"})
    sum = callPadded(named((lhs.isSigned ? "sve.smlal" : "sve.umlal") + half),
                     32, {sum, lhs.value, rhs.value});
  return sum;
}

Value *SveEmitter::idiom(Idiom kind, bool isSigned, Value *lhs, Value *rhs) {
  StringRef name = kind == Idiom::MulHigh               ? "mulh.u"
                   : kind == Idiom::AbsDiff             ? "abd.u"
                   : kind == Idiom::Average && has.sve2 ? "rhadd"
                   : kind == Idiom::HalfSum && has.sve2 ? "hadd"
                                                        : "";
  if (name.empty() || !isScalable(lhs) || totalBits(lhs->getType()) < 128)
    return NeonEmitter::idiom(kind, isSigned, lhs, rhs);
  Intrinsic::ID id = named((isSigned ? "sve.s" : "sve.u") + name);
  return perRegister({lhs, rhs}, [&](const Values &piece) {
    Type *type = piece[0]->getType();
    return CreateIntrinsic(
        type, id, {allOnes(integerLanes(type, 1)), piece[0], piece[1]});
  });
}

/// One `whilelo` for a part of a prefix, and none of the arithmetic for one
/// that counts from a loop's counter to its end. Null if `mask` is neither.
Value *SveEmitter::directMask(Instruction &mask) {
  auto prefixOf = [](auto count) {
    return m_Intrinsic<Intrinsic::get_active_lane_mask>(m_Zero(), count);
  };
  Value *end = nullptr, *limit = nullptr, *counter = nullptr;
  uint64_t first = 0;
  if (!match(&mask, prefixOf(m_Value(end))) &&
      !match(&mask, m_Intrinsic<Intrinsic::vector_extract>(
                        prefixOf(m_Value(end)), m_ConstantInt(first))))
    return nullptr;
  SetInsertPoint(&mask);
  Value *start = scaled(mask.getType(), first);
  if (match(end, m_SMax(m_Sub(m_Value(limit), m_Value(counter)), m_Zero())) &&
      isKnownNonNegative(counter, mask.getDataLayout()))
    return whileBelow(mask.getType(), CreateAdd(counter, start),
                      atLeastZero(limit));
  return whileBelow(mask.getType(), start, end);
}

void SveEmitter::legalize(Function &function) {
  NeonEmitter::legalize(function);
  SmallVector<std::pair<Instruction *, Value *>> replacements;
  for (Instruction &instruction : instructions(function))
    if (Value *mask = directMask(instruction))
      replacements.emplace_back(&instruction, mask);
  for (auto [old, mask] : replacements)
    old->replaceAllUsesWith(mask);
  eraseDeadCode(function);
}

std::unique_ptr<Emitter> createSveEmitter(LLVMContext &context,
                                          const ArmFeatures &features) {
  return std::make_unique<SveEmitter>(context, features);
}

} // namespace weft
