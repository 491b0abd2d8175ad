// Transposes records at any stride to and from fixed-width vectors.
#include "backend/emit/Emitter.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace weft {

/// The lanes in 128 bits, which is the side of the squares that are transposed.
static unsigned tileLanes(Type *vector) {
  return std::min(lanesIn(vector), 128 / laneBits(vector));
}

/// With four tiles in a register, each access moves two.
static unsigned mostColumns(Type *vector) {
  unsigned tile = tileLanes(vector);
  return lanesIn(vector) >= 4 * tile ? 2 * tile : tile;
}

/// `count` elements of one row, as one scalar.
static Type *packedType(Type *vector, unsigned count) {
  return count == 1
             ? vector->getScalarType()
             : IntegerType::get(vector->getContext(), count * laneBits(vector));
}

// Left to itself, LLVM keeps a pointer or an offset for each row, and spills
// them. One pointer for every four rows, and two offsets, are enough.
Values Emitter::allRows(const Group &group) {
  bool isConstant = isa<Constant>(group.stride);
  auto keep = [&](Value *value) { return isConstant ? value : hide(value); };
  Value *stride = group.stride, *base = group.address;
  Value *thrice = keep(CreateMul(stride, getInt64(3)));
  Values rows;
  while (rows.size() < lanesIn(group.type)) {
    base = keep(base);
    rows.append({base, CreatePtrAdd(base, stride),
                 element(getInt16Ty(), base, stride),
                 CreatePtrAdd(base, thrice)});
    base = element(getInt32Ty(), base, stride);
  }
  rows.truncate(lanesIn(group.type));
  return rows;
}

/// An inactive lane gets an active one's row. Its offset does not depend on the
/// address, so it moves out of a loop along the rows.
Values Emitter::readableRows(const Group &group) {
  if (!group.mask)
    return allRows(group);
  Value *any = anyLane(group.mask);
  Value *base = orDummy(any, group.address,
                        dummySlot(group.members * laneBytes(group.type)));
  Value *standIn = isPrefix(group.mask)
                       ? getInt64(0)
                       : CreateSelect(any, firstLane(group.mask), getInt64(0));
  Value *bits = CreateZExt(maskBits(group.mask), getInt64Ty());
  return map_to_vector<8>(seq(lanesIn(group.type)), [&](unsigned lane) {
    Value *isActive = CreateIsNotNull(CreateAnd(bits, 1ULL << lane));
    Value *row = CreateSelect(isActive, getInt64(lane), standIn);
    return CreatePtrAdd(base, CreateMul(group.stride, row));
  });
}

/// Transposes `count` members, a power of two, by inserts from memory and
/// shuffles within 128 bits.
Values Emitter::loadColumns(VectorType *type, ArrayRef<Value *> rows,
                            unsigned first, unsigned count) {
  unsigned lanes = lanesIn(type), tile = tileLanes(type);
  auto loadRow = [&](Type *part, unsigned row) -> Value * {
    return CreateAlignedLoad(part, element(type, rows[row], first),
                             Align(laneBytes(type)));
  };
  if (count < tile) {
    unsigned perTile = tile / count;
    Type *packed = packedType(type, count);
    Values registers;
    for (unsigned index : seq(count)) {
      Value *all =
          PoisonValue::get(FixedVectorType::get(packed, lanes / count));
      for (unsigned slot : seq(lanes / count)) {
        unsigned row = slot / perTile * tile + index * perTile + slot % perTile;
        all = CreateInsertElement(all, loadRow(packed, row), slot);
      }
      registers.push_back(CreateBitCast(all, type));
    }
    return separate(registers, tile);
  }
  SmallVector<Values> squares(count / tile);
  for (unsigned index : seq(tile)) {
    Values parts = map_to_vector<8>(seq(lanes / tile), [&](unsigned k) {
      return loadRow(withLanes(type, count), k * tile + index);
    });
    if (count == tile) {
      squares[0].push_back(concat(parts));
      continue;
    }
    Value *low = concat(ArrayRef(parts).take_front(parts.size() / 2));
    Value *high = concat(ArrayRef(parts).take_back(parts.size() / 2));
    for (unsigned half : {0, 1})
      squares[half].push_back(shuffle(low, high, lanes, [&](unsigned lane) {
        return (lane / tile * 2 + half) * tile + lane % tile;
      }));
  }
  Values columns;
  for (const Values &square : squares)
    columns.append(interleave(square, tile));
  return columns;
}

Values Emitter::loadRows(const Group &group) {
  Values rows = readableRows(group);
  unsigned most = mostColumns(group.type);
  Values members;
  while (members.size() < group.members) {
    unsigned left = group.members - members.size();
    unsigned count = std::min({bit_ceil(left), bit_floor(group.members), most});
    // The last columns may overlap those before them.
    members.truncate(std::min<size_t>(members.size(), group.members - count));
    for (Value *column : loadColumns(group.type, rows, members.size(), count))
      members.push_back(
          group.mask ? zeroInactive(CreateFreeze(column), group.mask) : column);
  }
  return members;
}

/// For each lane, its elements of `columns`, whose number is a power of two.
Values Emitter::rowParts(ArrayRef<Value *> columns) {
  Type *type = columns[0]->getType();
  unsigned lanes = lanesIn(type), tile = tileLanes(type),
           count = columns.size();
  auto transpose = [&](ArrayRef<Value *> some) {
    return map_to_vector<8>(interleave(some, tile),
                            [&](Value *rows) { return pin(rows); });
  };
  Values parts(lanes);
  if (count > tile) {
    Values left = transpose(columns.take_front(tile));
    Values right = transpose(columns.take_back(tile));
    for (unsigned row : seq(tile))
      for (unsigned k = 0; k < lanes / tile; k += 2) {
        Value *two =
            pin(shuffle(left[row], right[row], lanes, [&](unsigned lane) {
              return lane / tile % 2 * lanes + (k + lane / count) * tile +
                     lane % tile;
            }));
        parts[k * tile + row] = slice(two, 0, count);
        parts[(k + 1) * tile + row] = slice(two, count, count);
      }
    return parts;
  }
  Values registers = transpose(columns);
  unsigned perTile = tile / count;
  for (unsigned row : seq(lanes)) {
    Value *all = registers[row % tile / perTile];
    unsigned slot = row / tile * perTile + row % perTile;
    if (count < tile)
      all = CreateBitCast(
          all, FixedVectorType::get(packedType(type, count), lanes / count));
    parts[row] = count < tile ? CreateExtractElement(all, slot)
                              : slice(all, slot * tile, tile);
  }
  return parts;
}

void Emitter::storeRows(const Group &group, ArrayRef<Value *> members) {
  VectorType *type = group.type;
  Values rows = allRows(group);
  if (group.mask) {
    Value *dummy = dummySlot(group.members * laneBytes(type));
    Value *bits = CreateZExt(maskBits(group.mask), getInt64Ty());
    for (auto [lane, row] : enumerate(rows))
      row = orDummy(CreateIsNotNull(CreateAnd(bits, 1ULL << lane)), row, dummy);
  }
  for (unsigned first = 0, count = 0; first < group.members; first += count) {
    count = std::min(bit_floor(group.members - first), mostColumns(type));
    for (auto [row, part] :
         llvm::zip(rows, rowParts(members.slice(first, count))))
      CreateAlignedStore(part, element(type, row, first),
                         Align(laneBytes(type)));
  }
}

} // namespace weft
