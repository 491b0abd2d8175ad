// Widens and narrows lanes with as few moves between blocks as possible.
#include "backend/targets/X86Emitter.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft {

/// The operand of a clamp to the range of `bits`, and whether that is signed.
static std::optional<std::pair<Value *, bool>> asSaturation(Value *value,
                                                            unsigned bits) {
  Value *inner = nullptr;
  const APInt *least = nullptr, *most = nullptr;
  if ((match(value, m_UMin(m_SMax(m_Value(inner),
                                  m_CombineAnd(m_Zero(), m_APInt(least))),
                           m_APInt(most))) ||
       match(value,
             m_SMin(m_SMax(m_Value(inner), m_APInt(least)), m_APInt(most))) ||
       match(value,
             m_SMax(m_SMin(m_Value(inner), m_APInt(most)), m_APInt(least)))) &&
      (least->isZero() || least->getSExtValue() == minIntN(bits)) &&
      *most - *least == maxUIntN(bits))
    return std::pair(inner, !least->isZero());
  return std::nullopt;
}

Value *X86Emitter::zip(Value *low, Value *high, bool inBlocks) {
  unsigned bits = laneBits(low);
  if (!inBlocks) {
    unsigned lanes = lanesIn(low);
    return reinterpret(
        CreateShuffleVector(low, high, createInterleaveMask(lanes, 2)),
        2 * bits);
  }
  return perRegister({low, high}, [&](const Values &piece) {
    return reinterpret(concat(interleave(piece, 128 / bits)), 2 * bits);
  });
}

/// Halves the signed lanes of each two registers, block by block. They saturate
/// as `isSigned` says.
Value *X86Emitter::packRegisters(Value *value, bool isSigned) {
  Values pieces = split(value, registerLanes(value->getType())), packed;
  std::string name = std::string(isSigned ? "packss" : "packus") +
                     (laneBits(value) == 32 ? "dw" : "wb");
  for (size_t index = 0; index < pieces.size(); index += 2)
    packed.push_back(CreateIntrinsic(widened("sse2", name, pieces[index]),
                                     {pieces[index], pieces[index + 1]}));
  return concat(packed);
}

// LLVM narrows each 512-bit register by itself, and joins the halves. A pack or
// a shuffle takes two at once. Null if that does not apply.
Value *X86Emitter::truncateRegisters(Instruction &truncation) {
  unsigned bits = laneBits(&truncation);
  if (!isa<TruncInst>(truncation) || has.bits != 512 || bits < 8 ||
      totalBits(truncation.getType()) < has.bits)
    return nullptr;
  Value *value = truncation.getOperand(0);
  unsigned ratio = laneBits(value) / bits;
  auto saturation =
      laneBits(value) <= 32 ? asSaturation(value, bits) : std::nullopt;
  if (!saturation) {
    if (!permutesFreely(bits))
      return nullptr;
    while (laneBits(value) > bits)
      value = halveRegisters(value, has.bits);
    return value;
  }
  for (value = saturation->first; laneBits(value) > bits;)
    value =
        packRegisters(value, laneBits(value) > 2 * bits || saturation->second);
  // Packs work within blocks, so runs of lanes must be put in order.
  return perRegister(value, [&](const Values &piece) {
    Value *runs = reinterpret(piece[0], 128 / ratio);
    return reinterpret(
        shuffle(runs, runs, 4 * ratio,
                [&](unsigned lane) { return lane % 4 * ratio + lane / 4; }),
        bits);
  });
}

/// Truncates the lanes of each two registers to half, within `blockBits`.
Value *X86Emitter::halveRegisters(Value *value, unsigned blockBits) {
  unsigned bits = laneBits(value) / 2;
  Values pieces = split(value, registerLanes(value->getType())), halved;
  for (size_t index = 0; index < pieces.size(); index += 2) {
    Value *low = reinterpret(pieces[index], bits);
    halved.push_back(shuffleBlocks(low, reinterpret(pieces[index + 1], bits),
                                   blockBits / bits,
                                   [](unsigned lane) { return 2 * lane; }));
  }
  return concat(halved);
}

//===-- Lanes out of order ------------------------------------------------===//
// Between extension and truncation, lanewise arithmetic does not care where a
// lane lies. So unpacks can extend and packs truncate, and no lane ever leaves
// its block.

/// Extends to `bits` in blocks, and any further in order.
Value *X86Emitter::extendInBlocks(Instruction &extension, unsigned bits) {
  Type *type = extension.getType();
  bool isSigned = isa<SExtInst>(extension);
  Value *half = CreateIntCast(extension.getOperand(0),
                              integerLanes(type, bits / 2), isSigned);
  Value *wide = isSigned ? CreateAShr(zip(half, half, true), bits / 2)
                         : zip(half, zero(half->getType()), true);
  return CreateIntCast(wide, type, isSigned);
}

/// Truncates from `bits` to half of that in blocks; any other step is in order.
Value *X86Emitter::truncateInBlocks(Instruction &truncation, unsigned bits) {
  Type *type = truncation.getType();
  auto saturate = [&](Value *value, unsigned to, bool isSigned) {
    int64_t least = isSigned ? minIntN(to) : 0;
    value =
        CreateBinaryIntrinsic(Intrinsic::smax, value, integer(value, least));
    value = CreateBinaryIntrinsic(Intrinsic::smin, value,
                                  integer(value, least + maxUIntN(to)));
    return CreateTrunc(value, integerLanes(type, to));
  };
  Value *value = truncation.getOperand(0);
  if (auto saturation = asSaturation(value, laneBits(type))) {
    auto [inner, isSigned] = *saturation;
    value = laneBits(inner) > bits ? saturate(inner, bits, true) : inner;
    return laneBits(type) == bits / 2
               ? packRegisters(value, isSigned)
               : saturate(packRegisters(value, true), laneBits(type), isSigned);
  }
  value = CreateTrunc(value, integerLanes(type, bits));
  if (ComputeNumSignBits(value, truncation.getDataLayout()) > bits / 2)
    value = packRegisters(value, true);
  else if (permutesFreely(bits / 2))
    value = halveRegisters(value, 128);
  else
    value = packRegisters(CreateAnd(value, maxUIntN(bits / 2)), false);
  return CreateTrunc(value, type);
}

/// Values with lanes of at least `bits` that meet in lanewise operations.
struct X86Emitter::Region {
  const X86Emitter &emitter;
  unsigned bits;
  SmallPtrSet<Value *, 32> values = {};
  SmallSetVector<Instruction *, 8> entries = {}, exits = {};
  /// Nothing else can see the order of its lanes.
  bool isClosed = true;

  bool isNarrow(const Value *value) const {
    return 8 <= laneBits(value) && laneBits(value) < bits;
  }

  bool isEntry(Instruction &instruction) const {
    return (isa<SExtInst, ZExtInst>(instruction) ||
            emitter.asDeferred(&instruction)) &&
           isa<FixedVectorType>(instruction.getType()) &&
           isNarrow(instruction.getOperand(0)) &&
           laneBits(&instruction) >= bits;
  }

  void grow(Instruction &start) {
    SmallVector<Value *> left = {&start};
    while (!left.empty()) {
      Value *value = left.pop_back_val();
      if (!value->getType()->isVectorTy() || getSplatValue(value) ||
          !values.insert(value).second)
        continue;
      auto *own = dyn_cast<Instruction>(value);
      if (own && isEntry(*own)) {
        entries.insert(own);
      } else if (own && !isNarrow(own) &&
                 (isLanewise(*own) || isa<PHINode>(own) ||
                  emitter.asDeferred(own))) {
        append_range(left, own->operands());
      } else {
        isClosed = false;
        continue;
      }
      for (User *user : own->users())
        if (isa<TruncInst>(user) && isNarrow(user))
          exits.insert(cast<Instruction>(user));
        else if (user->getType()->isVectorTy() && !isa<ShuffleVectorInst>(user))
          left.push_back(user);
        else
          isClosed = false;
    }
  }

  /// A load extends by any factor, and with sign, at the price of an unpack.
  bool gains() const {
    auto loses = [](Instruction *entry) {
      Value *source = entry->getOperand(0);
      return isa<CastInst>(entry) && isa<LoadInst>(source) &&
             (isa<SExtInst>(entry) || laneBits(entry) > 2 * laneBits(source));
    };
    return 2 * static_cast<size_t>(count_if(entries, loses)) <
           entries.size() + exits.size();
  }
};

void X86Emitter::keepInBlocks(Function &function, unsigned bits) {
  SmallPtrSet<Value *, 32> seen;
  DenseSet<Instruction *> entries, exits;
  for (Instruction &instruction : instructions(function)) {
    Region region{*this, bits};
    if (has.bits <= 128 || !region.isEntry(instruction) ||
        lanesIn(&instruction) * bits < 2 * has.bits ||
        seen.contains(&instruction))
      continue;
    region.grow(instruction);
    seen.insert_range(region.values);
    if (region.isClosed && region.gains()) {
      entries.insert_range(region.entries);
      exits.insert_range(region.exits);
    }
  }
  replaceEach(function, [&](Instruction &old) -> Value * {
    if (exits.contains(&old))
      return truncateInBlocks(old, bits);
    if (!entries.contains(&old))
      return nullptr;
    return isa<CastInst>(old) ? extendInBlocks(old, bits)
                              : lowerDeferred(old, true);
  });
  eraseDeadCode(function);
}

} // namespace weft
