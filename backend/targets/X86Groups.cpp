// Moves narrow members of interleaved records as parts of wider lanes.
#include "backend/targets/X86Emitter.h"

using namespace llvm;

namespace weft {

/// The group with every two members as one, if they are narrow integers.
std::optional<Group> X86Emitter::inPairs(const Group &group) {
  if (!group.type->isIntOrIntVectorTy() || laneBits(group.type) > 16 ||
      group.members % 2 != 0 ||
      group.factor() != static_cast<int>(group.members) ||
      (group.mask && !has.avx512))
    return std::nullopt;
  return Group{group.address, group.stride,
               integerLanes(group.type, 2 * laneBits(group.type)),
               group.members / 2, group.mask};
}

// Members that are only extended need fewer shuffles, or none, as parts of
// wider lanes. Their users are not known yet, so both forms are loaded, and one
// dies.
Values X86Emitter::loadGroup(const Group &group) {
  Values members = Emitter::loadGroup(group);
  if (std::optional<Group> paired = inPairs(group)) {
    Values wide = loadGroup(*paired);
    for (auto [index, member] : enumerate(members))
      pairs[member] = {wide[index / 2], index % 2 * laneBits(member)};
  } else if (group.members == 3 && group.factor() == 3 && !group.mask &&
             has.bits == 512 && group.type->isIntOrIntVectorTy() &&
             permutesFreely(laneBits(group.type))) {
    pairTriples(group, members);
  }
  return members;
}

/// Pairs three members as if there were a fourth.
void X86Emitter::pairTriples(const Group &group, Values members) {
  for (unsigned bits = laneBits(group.type);
       bits < 32 && 2 * bits * lanesIn(group.type) >= has.bits; bits *= 2) {
    Values wide;
    for (auto [index, member] : enumerate(members)) {
      if (index % 2 == 0)
        wide.push_back(spreadMembers(group, index, 2 * bits));
      pairs[member] = {wide.back(), index % 2 * bits};
    }
    members = wide;
  }
}

/// The members from `member` on in lanes of `bits`, by one shuffle a register.
Value *X86Emitter::spreadMembers(const Group &group, unsigned member,
                                 unsigned bits) {
  unsigned ratio = bits / laneBits(group.type), records = has.bits / bits;
  unsigned lanes = ratio * records, factor = group.factor();
  Values pieces;
  for (unsigned first = 0; first < lanesIn(group.type); first += records) {
    // Two registers cover the records, and overlap if those are short.
    unsigned size = std::min(lanes, 2 * records),
             overlap = 2 * size - factor * records;
    auto part = [&](unsigned offset) {
      return loadWhole(
          withLanes(group.type, size),
          element(group.type, group.address, first * factor + offset));
    };
    Value *low = part(0), *high = part(size - overlap);
    pieces.push_back(reinterpret(
        shuffle(low, high, lanes,
                [&](unsigned lane) {
                  unsigned source = lane / ratio * factor +
                                    std::min(member + lane % ratio, factor - 1);
                  return source < size ? source : source + overlap;
                }),
        bits));
  }
  return concat(pieces);
}

/// Null unless `extension` is of a member that was also loaded in pairs.
Value *X86Emitter::extendInPlace(Instruction &extension) {
  if (!isa<SExtInst, ZExtInst>(extension))
    return nullptr;
  Value *wide = extension.getOperand(0);
  unsigned bits = laneBits(wide), position = 0;
  while (pairs.contains(wide) && laneBits(wide) < laneBits(&extension)) {
    auto [pair, offset] = pairs.lookup(wide);
    wide = pair;
    position += offset;
  }
  unsigned spare = laneBits(wide) - bits;
  if (spare == 0)
    return nullptr;
  bool isSigned = isa<SExtInst>(extension);
  wide = isSigned ? CreateAShr(CreateShl(wide, spare - position), spare)
                  : CreateAnd(CreateLShr(wide, position), maxUIntN(bits));
  return CreateIntCast(wide, extension.getType(), isSigned);
}

// Members that come from wider lanes are joined there by a shift.
void X86Emitter::storeGroup(const Group &group, ArrayRef<Value *> members) {
  std::optional<Group> paired = inPairs(group);
  auto isWide = [](Value *member) { return isa<TruncInst, Constant>(member); };
  if (!paired ||
      2 * static_cast<size_t>(count_if(members, isWide)) <= members.size())
    return Emitter::storeGroup(group, members);
  unsigned bits = laneBits(group.type);
  // Pairs of bytes that came from 32 bits stay there, to be paired again.
  bool staysWide = bits == 8 && members.size() % 4 == 0 &&
                   none_of(members, [](Value *member) {
                     return isa<TruncInst>(member) &&
                            laneBits(cast<TruncInst>(member)->getSrcTy()) < 32;
                   });
  Type *type = staysWide ? integerLanes(group.type, 32) : paired->type;
  auto widen = [&](Value *member) {
    auto *narrowed = dyn_cast<TruncInst>(member);
    return CreateZExtOrTrunc(narrowed ? narrowed->getOperand(0) : member, type);
  };
  Values joined;
  for (size_t index = 0; index < members.size(); index += 2) {
    Value *low = CreateAnd(widen(members[index]), maxUIntN(bits));
    joined.push_back(
        CreateTrunc(CreateOr(low, CreateShl(widen(members[index + 1]), bits)),
                    paired->type));
  }
  storeGroup(*paired, joined);
}

Value *X86Emitter::pin(Value *vector) {
  Type *type = vector->getType();
  if (totalBits(type) < 128)
    return vector;
  return emptyAssembly(vector, has.avx512 ? "=v,0" : "=x,0",
                       MemoryEffects::none());
}

// Taking every other narrow lane of two registers is three instructions. So one
// pshufb first brings each member's lanes together, and they move as wide ones.
Values X86Emitter::separate(ArrayRef<Value *> registers, unsigned block) {
  Type *type = registers[0]->getType();
  unsigned count = registers.size(), bits = laneBits(type);
  if (!has.ssse3 || bits >= 32 || permutesFreely(bits) || block * bits != 128 ||
      (count != 2 && count != 4))
    return deinterleave(registers, block);
  unsigned run = block / count;
  Values wide;
  for (Value *value : registers)
    wide.push_back(reinterpret(pin(shuffleBlocks(value, value, block,
                                                 [&](unsigned lane) {
                                                   return lane % run * count +
                                                          lane / run;
                                                 })),
                               run * bits));
  Values members = interleave(wide, count);
  for (Value *&member : members)
    member = CreateBitCast(member, type);
  return members;
}

} // namespace weft
