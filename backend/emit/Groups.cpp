// Chooses how to move records to and from vectors, and moves interleaved ones.
#include "backend/emit/Emitter.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace weft {

int Group::factor() const {
  constexpr int64_t maxFactor = 8;
  auto *constant = dyn_cast<ConstantInt>(stride);
  int64_t bytes = constant ? constant->getSExtValue() : 0;
  int64_t size = laneBytes(type);
  bool isSmall = -maxFactor * size <= bytes && bytes <= maxFactor * size;
  return isSmall && bytes % size == 0 ? static_cast<int>(bytes / size) : 0;
}

unsigned Emitter::blockLanes(Type *vector) const {
  unsigned lanes = registerLanes(vector), bits = laneBits(vector);
  return vector->isScalableTy() ? lanes
                                : std::min(lanes, shuffleBits(bits) / bits);
}

/// Whether the records are best accessed as whole registers and shuffled.
bool Emitter::isInterleaved(const Group &group) const {
  int factor = std::abs(group.factor());
  if (factor < static_cast<int>(group.members))
    return false;
  if (group.type->isScalableTy())
    return isPowerOf2_32(factor) &&
           factor <= 4 * static_cast<int>(group.members);
  unsigned gap = factor - group.members;
  return gap < blockLanes(group.type) && (gap + 1) * laneBytes(group.type) < 64;
}

/// The same records, from the last lane to the first.
Group Emitter::mirror(const Group &group) {
  Value *last = CreateSub(laneCount(group.type), getInt64(1));
  return {CreatePtrAdd(group.address, CreateMul(last, group.stride)),
          CreateNeg(group.stride), group.type, group.members,
          group.mask ? CreateVectorReverse(group.mask) : nullptr};
}

SmallVector<Group> Emitter::splitGroup(const Group &group, unsigned lanes) {
  VectorType *type = withLanes(group.type, lanes);
  Values masks = splitMask(group.mask, group.type, type);
  SmallVector<Group> pieces;
  for (auto [index, mask] : enumerate(masks)) {
    Value *offset = CreateMul(scaled(type, index * lanes), group.stride);
    pieces.push_back({CreatePtrAdd(group.address, offset), group.stride, type,
                      group.members, mask, !mask && index + 1 < masks.size()});
  }
  return pieces;
}

Values Emitter::loadPieces(const Group &group, unsigned lanes) {
  SmallVector<Values> pieces(group.members);
  for (const Group &piece : splitGroup(group, lanes))
    for (auto [member, value] : llvm::zip(pieces, loadRecords(piece)))
      member.push_back(value);
  return map_to_vector<8>(pieces, [&](Values &all) { return concat(all); });
}

void Emitter::storePieces(const Group &group, ArrayRef<Value *> members,
                          unsigned lanes) {
  unsigned first = 0;
  for (const Group &piece : splitGroup(group, lanes)) {
    storeRecords(piece, map_to_vector<8>(members, [&](Value *member) {
                   return slice(member, first, lanes);
                 }));
    first += lanes;
  }
}

Values Emitter::loadGroup(const Group &group) {
  if (group.isContiguous())
    return {load(group.type, group.address, group.mask)};
  if (group.factor() < 0 && isInterleaved(group))
    return map_to_vector<8>(loadGroup(mirror(group)), [&](Value *member) {
      return CreateVectorReverse(member);
    });
  return loadPieces(group, registerLanes(group.type));
}

void Emitter::storeGroup(const Group &group, ArrayRef<Value *> members) {
  if (group.isContiguous())
    return store(members[0], group.address, group.mask);
  if (group.factor() < 0 && isInterleaved(group))
    return storeGroup(mirror(group), map_to_vector<8>(members, [&](Value *m) {
                        return CreateVectorReverse(m);
                      }));
  storePieces(group, members, registerLanes(group.type));
}

Indexed Emitter::memberLanes(const Group &group, unsigned member) {
  auto *constant = dyn_cast<ConstantInt>(group.stride);
  bool isNear = constant && isInt<20>(constant->getSExtValue());
  Type *type = integerLanes(group.type, isNear ? 32 : 64);
  Value *stride = CreateTrunc(group.stride, type->getScalarType());
  return {element(group.type, group.address, member),
          CreateMul(CreateStepVector(type), splat(type, stride)), 1,
          group.mask};
}

Values Emitter::loadRecords(const Group &group) {
  if (group.factor() > 0 && isInterleaved(group))
    return loadInterleaved(group);
  if (!group.type->isScalableTy())
    return loadRows(group);
  return map_to_vector<8>(seq(group.members), [&](unsigned member) {
    return gather(group.type, memberLanes(group, member));
  });
}

void Emitter::storeRecords(const Group &group, ArrayRef<Value *> members) {
  bool hasGap = group.factor() != static_cast<int>(group.members);
  if (group.factor() > 0 && isInterleaved(group) &&
      (!hasGap || hasMaskedAccess(group.type)))
    return storeInterleaved(group, members);
  if (!group.type->isScalableTy())
    return storeRows(group, members);
  for (auto [member, value] : enumerate(members))
    scatter(value, memberLanes(group, member));
}

//===-- Interleaved records -----------------------------------------------===//

/// For each register's worth of memory, the elements that are active members.
/// A record starts `lead` elements before its first member.
Values Emitter::memoryMasks(const Group &group, unsigned lead) {
  unsigned factor = group.factor(), lanes = lanesIn(group.type);
  if (factor == group.members && !group.mask)
    return Values(factor, nullptr);
  if (factor == group.members && isPrefix(group.mask)) {
    Value *length = CreateMul(prefixLength(group.mask), getInt64(factor));
    return map_to_vector<8>(seq(factor), [&](unsigned index) {
      return laneMask(group.type,
                      CreateSub(length, scaled(group.type, index * lanes)));
    });
  }
  Type *type = integerLanes(group.type, 1);
  Value *active = group.mask ? group.mask : allOnes(type);
  if (type->isScalableTy()) {
    // LLVM 21 aborts on an interleaving of true with false, so count instead.
    Values masks = interleave(Values(factor, active), lanes);
    Type *counters = integerLanes(type, laneBits(group.type));
    for (auto [index, mask] : enumerate(masks)) {
      Value *first =
          CreateTrunc(scaled(type, index * lanes), counters->getScalarType());
      Value *position =
          CreateAdd(CreateStepVector(counters), splat(type, first));
      if (factor != group.members)
        mask = CreateAnd(mask, CreateICmpULT(CreateAnd(position, factor - 1),
                                             integer(position, group.members)));
    }
    return masks;
  }
  return map_to_vector<8>(seq(factor), [&](unsigned index) {
    return shuffle(active, zero(type), lanes, [&](unsigned lane) {
      unsigned position = index * lanes + lane;
      return position % factor - lead < group.members ? position / factor
                                                      : lanes;
    });
  });
}

// Memory is cut into blocks, and register `r` takes every `factor`th from the
// `r`th on. Then no shuffle has to cross from one block to another.
Values Emitter::loadInterleaved(const Group &group) {
  unsigned factor = group.factor(), gap = factor - group.members;
  unsigned lanes = lanesIn(group.type), block = blockLanes(group.type);
  Values blocks;
  if (group.mask || group.type->isScalableTy()) {
    for (auto [index, mask] : enumerate(memoryMasks(group))) {
      Value *from =
          element(group.type, group.address, scaled(group.type, index * lanes));
      blocks.append(split(load(group.type, from, mask), block));
    }
  } else {
    for (unsigned first = 0; first < factor * lanes; first += block) {
      // The gap after the last record may not be there, so stop short of it.
      bool isLast = first + block == factor * lanes && !group.continues;
      unsigned back = isLast ? gap : 0;
      Value *value =
          loadWhole(withLanes(group.type, block),
                    element(group.type, group.address, first - back));
      if (back)
        value = shuffle(value, value, block,
                        [&](unsigned lane) { return (lane + back) % block; });
      blocks.push_back(value);
    }
  }
  Values registers;
  for (unsigned index : seq(factor))
    registers.push_back(
        concat(map_to_vector<8>(seq(lanes / block), [&](unsigned k) {
          return blocks[k * factor + index];
        })));
  Values members = separate(registers, block);
  members.truncate(group.members);
  return members;
}

void Emitter::storeInterleaved(const Group &group, ArrayRef<Value *> members) {
  unsigned factor = group.factor();
  unsigned lanes = lanesIn(group.type), block = blockLanes(group.type);
  // The gap goes first, or the next iteration's loads would wait for this
  // store.
  unsigned lead = group.type->isScalableTy() ? 0 : factor - group.members;
  Value *start = element(group.type, group.address, getInt64(-int64_t{lead}));
  Values fields(lead, members[0]);
  append_range(fields, members);
  fields.resize(factor, members[0]);
  Values registers = interleave(fields, block);
  if (block < lanes)
    for (Value *&value : registers)
      value = pin(value);
  for (auto [index, mask] : enumerate(memoryMasks(group, lead))) {
    unsigned first = index * lanes / block;
    Value *value = registers[first % factor];
    for (unsigned k : seq(1U, lanes / block))
      value = shuffle(
          value, registers[(first + k) % factor], lanes, [&](unsigned lane) {
            unsigned source =
                (first + lane / block) / factor * block + lane % block;
            return lane / block == k ? lanes + source : k == 1 ? source : lane;
          });
    store(value, element(group.type, start, scaled(group.type, index * lanes)),
          mask);
  }
}

} // namespace weft
