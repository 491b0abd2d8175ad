// Lowerings for the V extension, where a lane mask becomes the vector length.
#include "backend/targets/RvvEmitter.h"

#include "backend/targets/RvvLength.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsRISCV.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft {
namespace {

/// An instruction takes a group of up to so many registers.
constexpr unsigned maxGroup = 8;
/// Inactive lanes of the result may hold anything.
constexpr uint64_t agnostic = 3;

class RvvEmitter final : public Emitter {
public:
  RvvEmitter(LLVMContext &context, unsigned leastBits, unsigned typicalVscale)
      : Emitter(context, leastBits, maxGroup * rvvBlockBits, typicalVscale) {}

  Value *anyLane(Value *mask) override {
    return isScalable(mask) ? CreateIsNotNull(countLanes(mask))
                            : Emitter::anyLane(mask);
  }
  Value *countLanes(Value *mask) override;
  Values loadGroup(const Group &group) override;
  void storeGroup(const Group &group, ArrayRef<Value *> members) override;
  Value *gather(VectorType *type, const Indexed &from) override;
  void scatter(Value *value, const Indexed &to) override;
  void legalize(Function &function) override;

private:
  /// A mask as a prefix and the rest. Either is null if it has every lane.
  struct Extent {
    Value *prefix, *rest;
  };

  bool hasActiveLength() const override { return true; }
  bool hasMaskRegisters(Type *) const override { return true; }
  bool hasMaskedAccess(Type *) const override { return true; }
  bool hasGather(Type *) const override { return true; }
  bool hasDivide(Type *) const override { return true; }
  /// V has at least 128 bits, so vscale is at least 2.
  unsigned tableLanes(Type *vector) const override {
    return vector->isScalableTy() ? 2 * registerLanes(vector) : 0;
  }
  /// `expand` needs a 16-bit index for each lane.
  unsigned compressLanes(Type *vector) const override {
    return vector->isScalableTy() ? std::min(registerLanes(vector), 32U) : 0;
  }

  Value *firstLanes(VectorType *mask, Value *count) override;
  Value *maskedLoad(VectorType *type, Value *pointer, Value *mask) override;
  void maskedStore(Value *value, Value *pointer, Value *mask) override;
  Values loadRecords(const Group &group) override;
  void storeRecords(const Group &group, ArrayRef<Value *> members) override;
  Value *permute(Value *table, Value *indices) override;
  Value *compress(Value *value, Value *mask) override {
    return CreateIntrinsic(value->getType(),
                           Intrinsic::experimental_vector_compress,
                           {value, mask, PoisonValue::get(value->getType())});
  }
  Value *expand(Value *value, Value *mask) override;
  Value *slideUp(Value *fill, Value *value, Value *count) override {
    return CreateIntrinsic(
        value->getType(), Intrinsic::riscv_vslideup,
        {fill, value, count, laneCount(value->getType()), getInt64(agnostic)});
  }
  Value *dotStep(Value *sum, Factor lhs, Factor rhs) override {
    return widenedDot(sum, lhs, rhs);
  }

  Extent extentOf(Value *mask) const;
  std::pair<Value *, Value *> maskAndLength(Type *vector, Value *mask,
                                            unsigned lengthBits);
  Value *predicated(Type *result, Intrinsic::ID id, Values operands,
                    VectorType *vector, Value *mask);
  Value *segments(const Group &group, Value *tuple, bool isStore);
  bool ignoresTail(Value *value, Value *count, SmallPtrSetImpl<Value *> &seen);
  Value *withoutPrefix(SelectInst &select);

  /// The count that each vector length was made from.
  ValueMap<Value *, Value *> lengths;
  DominatorTree dominators;
};

} // namespace

Value *RvvEmitter::firstLanes(VectorType *mask, Value *count) {
  if (!mask->isScalableTy())
    return Emitter::firstLanes(mask, count);
  // A register has up to 65536 bits.
  Type *type = integerLanes(mask, lanesIn(mask) < 64 ? 16 : 32);
  count = CreateTrunc(clampCount(mask, count), type->getScalarType());
  return CreateICmpULT(CreateStepVector(type), splat(type, count));
}

RvvEmitter::Extent RvvEmitter::extentOf(Value *mask) const {
  if (isPrefix(mask))
    return {mask, nullptr};
  Value *a = nullptr, *b = nullptr;
  if (mask && match(mask, m_LogicalAnd(m_Value(a), m_Value(b))) &&
      (isPrefix(a) || isPrefix(b)))
    return isPrefix(a) ? Extent{a, b} : Extent{b, a};
  return {nullptr, mask};
}

std::pair<Value *, Value *> RvvEmitter::maskAndLength(Type *vector, Value *mask,
                                                      unsigned lengthBits) {
  auto [prefix, rest] = extentOf(mask);
  Value *length = CreateTrunc(prefix ? prefixLength(prefix) : laneCount(vector),
                              getIntNTy(lengthBits));
  if (prefix)
    lengths[length] = prefixCount(prefix);
  return {rest ? rest : allOnes(integerLanes(vector, 1)), length};
}

/// Calls a vector-predicated access, whose last operand so far is its address
/// unless it has a stride.
Value *RvvEmitter::predicated(Type *result, Intrinsic::ID id, Values operands,
                              VectorType *vector, Value *mask) {
  auto [rest, length] = maskAndLength(vector, mask, 32);
  operands.append({rest, length});
  CallInst *call = CreateIntrinsic(result, id, operands);
  call->addParamAttr(
      *VPIntrinsic::getMemoryPointerParamPos(id),
      Attribute::getWithAlignment(getContext(), Align(laneBytes(vector))));
  return result->isVoidTy() ? nullptr : zeroInactive(call, mask);
}

Value *RvvEmitter::countLanes(Value *mask) {
  if (!isScalable(mask) || isPrefix(mask))
    return Emitter::countLanes(mask);
  Value *total = nullptr;
  for (Value *piece : split(mask, registerLanes(mask->getType()))) {
    auto [rest, length] = maskAndLength(piece->getType(), piece, 64);
    Value *count =
        CreateIntrinsic(getInt64Ty(), Intrinsic::riscv_vcpop, {rest, length});
    total = total ? CreateAdd(total, count) : count;
  }
  return total;
}

Value *RvvEmitter::maskedLoad(VectorType *type, Value *pointer, Value *mask) {
  if (!extentOf(mask).prefix)
    return Emitter::maskedLoad(type, pointer, mask);
  return predicated(type, Intrinsic::vp_load, {pointer}, type, mask);
}

void RvvEmitter::maskedStore(Value *value, Value *pointer, Value *mask) {
  predicated(getVoidTy(), Intrinsic::vp_store, {value, pointer}, typeOf(value),
             mask);
}

Value *RvvEmitter::gather(VectorType *type, const Indexed &from) {
  return predicated(type, Intrinsic::vp_gather, {pointers(from)}, type,
                    from.mask);
}

void RvvEmitter::scatter(Value *value, const Indexed &to) {
  predicated(getVoidTy(), Intrinsic::vp_scatter, {value, pointers(to)},
             typeOf(value), to.mask);
}

/// All the members of one segment access share a group of registers.
static unsigned segmentLanes(const Group &group) {
  unsigned registers = bit_floor(maxGroup / std::min(group.members, maxGroup));
  return std::min(lanesIn(group.type),
                  registers * rvvBlockBits / laneBits(group.type));
}

Values RvvEmitter::loadGroup(const Group &group) {
  return group.type->isScalableTy() ? loadPieces(group, segmentLanes(group))
                                    : Emitter::loadGroup(group);
}

void RvvEmitter::storeGroup(const Group &group, ArrayRef<Value *> members) {
  if (group.type->isScalableTy())
    storePieces(group, members, segmentLanes(group));
  else
    Emitter::storeGroup(group, members);
}

static Value *emptyTuple(const Group &group) {
  LLVMContext &context = group.type->getContext();
  Type *bytes = ScalableVectorType::get(Type::getInt8Ty(context),
                                        totalBits(group.type) / 8);
  return PoisonValue::get(
      TargetExtType::get(context, "riscv.vector.tuple", bytes, group.members));
}

Value *RvvEmitter::segments(const Group &group, Value *tuple, bool isStore) {
  bool isStrided = group.factor() != static_cast<int>(group.members);
  auto [mask, length] = maskAndLength(group.type, group.mask, 64);
  Values operands = {tuple, group.address};
  if (isStrided)
    operands.push_back(group.stride);
  operands.append({mask, length});
  if (!isStore)
    operands.push_back(getInt64(agnostic));
  operands.push_back(getInt64(Log2_32(laneBits(group.type))));
  std::string name =
      (Twine("llvm.riscv.v") + (isStore ? "s" : "l") +
       (isStrided ? "sseg" : "seg") + Twine(group.members) + ".mask")
          .str();
  return CreateIntrinsic(isStore ? getVoidTy() : tuple->getType(),
                         Intrinsic::lookupIntrinsicID(name), operands);
}

/// The members of `group` from `first` on that one instruction can move.
static Group someMembers(LaneBuilder &builder, Group group, unsigned first) {
  group.address = builder.element(group.type, group.address, first);
  group.members = std::min(group.members - first, maxGroup);
  return group;
}

Values RvvEmitter::loadRecords(const Group &group) {
  if (!group.type->isScalableTy())
    return Emitter::loadRecords(group);
  Values members;
  while (members.size() < group.members) {
    Group part = someMembers(*this, group, members.size());
    if (part.members == 1) {
      members.push_back(
          predicated(part.type, Intrinsic::experimental_vp_strided_load,
                     {part.address, part.stride}, part.type, part.mask));
      continue;
    }
    Value *tuple = segments(part, emptyTuple(part), /*isStore=*/false);
    for (unsigned index : seq(part.members))
      members.push_back(zeroInactive(
          CreateIntrinsic(part.type, Intrinsic::riscv_tuple_extract,
                          {tuple, getInt32(index)}),
          part.mask));
  }
  return members;
}

void RvvEmitter::storeRecords(const Group &group, ArrayRef<Value *> members) {
  if (!group.type->isScalableTy())
    return Emitter::storeRecords(group, members);
  for (unsigned first = 0; first < group.members; first += maxGroup) {
    Group part = someMembers(*this, group, first);
    if (part.members == 1) {
      predicated(getVoidTy(), Intrinsic::experimental_vp_strided_store,
                 {members[first], part.address, part.stride}, part.type,
                 part.mask);
      continue;
    }
    Value *tuple = emptyTuple(part);
    for (unsigned index : seq(part.members))
      tuple = CreateIntrinsic(tuple->getType(), Intrinsic::riscv_tuple_insert,
                              {tuple, members[first + index], getInt32(index)});
    segments(part, tuple, /*isStore=*/true);
  }
}

Value *RvvEmitter::permute(Value *table, Value *indices) {
  Type *type = indices->getType();
  table = CreateInsertVector(type, UndefValue::get(type), table, getInt64(0));
  return CreateFreeze(CreateIntrinsic(
      type, Intrinsic::riscv_vrgather_vv,
      {PoisonValue::get(type), table, indices, laneCount(type)}));
}

Value *RvvEmitter::expand(Value *value, Value *mask) {
  Type *type = value->getType(), *words = integerLanes(type, 16);
  Value *ranks =
      CreateIntrinsic(words, Intrinsic::riscv_viota,
                      {PoisonValue::get(words), mask, laneCount(type)});
  return zeroInactive(
      CreateIntrinsic(type, Intrinsic::riscv_vrgatherei16_vv,
                      {PoisonValue::get(type), value, ranks, laneCount(type)}),
      mask);
}

/// Whether a lane, even if poison, affects only that lane of the result.
static bool keepsToItsLane(const Instruction &user) {
  if (user.isIntDivRem())
    return isa<Constant>(user.getOperand(1));
  return isLanewise(user) || isa<GetElementPtrInst>(user) ||
         match(&user, m_Intrinsic<Intrinsic::riscv_tuple_insert>());
}

/// Whether nothing depends on the lanes of `value` from `count` on.
bool RvvEmitter::ignoresTail(Value *value, Value *count,
                             SmallPtrSetImpl<Value *> &seen) {
  return !seen.insert(value).second || all_of(value->uses(), [&](Use &use) {
    auto *user = cast<Instruction>(use.getUser());
    // A phi that comes after the count never holds lanes of an earlier one.
    auto *counted = dyn_cast<Instruction>(count);
    if (keepsToItsLane(*user) ||
        (isa<PHINode>(user) &&
         (!counted || dominators.properlyDominates(counted->getParent(),
                                                   user->getParent()))))
      return ignoresTail(user, count, seen);
    if (use.getOperandNo() == 2 &&
        match(user, m_Intrinsic<Intrinsic::vp_merge>()))
      return false;
    return isa<IntrinsicInst>(user) &&
           any_of(user->operands(), [&](Value *operand) {
             return lengths.lookup(operand) == count;
           });
  });
}

/// `select` without the instructions that make its prefix; null if it has none.
Value *RvvEmitter::withoutPrefix(SelectInst &select) {
  auto [prefix, rest] = extentOf(select.getCondition());
  if (!prefix || laneBits(&select) == 1)
    return nullptr;
  SetInsertPoint(&select);
  Value *active = select.getTrueValue(), *inactive = select.getFalseValue();
  SmallPtrSet<Value *, 32> seen;
  if (ignoresTail(&select, prefixCount(prefix), seen))
    return rest ? CreateSelect(rest, active, inactive) : active;
  auto [mask, length] =
      maskAndLength(select.getType(), select.getCondition(), 32);
  return CreateIntrinsic(select.getType(), Intrinsic::vp_merge,
                         {mask, active, inactive, length});
}

// LLVM gives arithmetic the length of its users. So once no lane past the
// length is zeroed or masked in vain, a loop has one vsetvli. Users go first
// here.
void RvvEmitter::legalize(Function &function) {
  dominators.recalculate(function);
  SmallVector<SelectInst *> selects;
  for (Instruction &instruction : instructions(function))
    if (auto *select = dyn_cast<SelectInst>(&instruction))
      selects.push_back(select);
  for (SelectInst *select : reverse(selects))
    if (Value *cheaper = withoutPrefix(*select))
      select->replaceAllUsesWith(cheaper);
  hoistLengths(function);
  Emitter::legalize(function);
}

std::unique_ptr<Emitter> createRvvEmitter(LLVMContext &context,
                                          unsigned leastBits,
                                          unsigned typicalVscale) {
  return std::make_unique<RvvEmitter>(context, leastBits, typicalVscale);
}

} // namespace weft
