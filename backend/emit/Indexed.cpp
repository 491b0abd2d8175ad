// Accesses whose places depend on data: gather, scatter, compress and expand.
#include "backend/emit/Emitter.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace weft {

Value *Emitter::pointers(const Indexed &lanes) {
  if (lanes.scale > 0)
    return CreateGEP(ArrayType::get(getInt8Ty(), lanes.scale), lanes.address,
                     lanes.indices);
  Value *indices = CreateSExt(lanes.indices,
                              lanes.indices->getType()->getWithNewBitWidth(64));
  return CreatePtrAdd(lanes.address,
                      CreateMul(indices, integer(indices, lanes.scale)));
}

/// Where `vector` was loaded from, if it is certain to be there still at `end`.
static Value *originOf(Value *vector, BasicBlock *end) {
  auto *load = dyn_cast<LoadInst>(vector);
  bool isCurrent =
      load && load->getParent() == end &&
      load->getAlign() >= laneBytes(load->getType()) &&
      none_of(make_range(load->getIterator(), end->end()),
              [](Instruction &later) {
                return !isa<LoadInst>(later) && later.mayWriteToMemory();
              });
  return isCurrent ? load->getPointerOperand() : nullptr;
}

// A load is the cheapest way for a lane to reach a scalar register: from where
// the indices came from, or else from the stack. It is volatile so that LLVM
// makes neither an extract nor a vector of it.
void Emitter::forEachPlace(const Indexed &lanes, bool writes,
                           function_ref<void(unsigned, Value *)> visit) {
  Value *indices = lanes.indices;
  bool isSigned = true;
  if (isa<ZExtInst, SExtInst>(indices) &&
      laneBits(cast<CastInst>(indices)->getSrcTy()) >= 8) {
    isSigned = isa<SExtInst>(indices);
    indices = cast<CastInst>(indices)->getOperand(0);
  }
  Type *type = indices->getType()->getScalarType();
  Value *array = writes ? nullptr : originOf(indices, GetInsertBlock());
  if (!array && lanesIn(indices) > 4)
    array = spill(indices);
  for (unsigned lane : seq(lanesIn(indices))) {
    Value *index =
        array ? CreateAlignedLoad(type, element(type, array, lane),
                                  Align(laneBytes(type)), /*isVolatile=*/true)
              : CreateExtractElement(indices, lane);
    index = CreateIntCast(index, getInt64Ty(), isSigned);
    visit(lane, pointers({lanes.address, index, lanes.scale, nullptr}));
  }
}

Value *Emitter::gatherByLane(VectorType *type, const Indexed &from) {
  VectorType *piece = withLanes(type, registerLanes(type));
  Values pieces(lanesIn(type) / lanesIn(piece), PoisonValue::get(piece));
  forEachPlace(from, /*writes=*/false, [&](unsigned lane, Value *place) {
    Value *&into = pieces[lane / lanesIn(piece)];
    into = CreateInsertElement(into, loadWhole(type->getScalarType(), place),
                               lane % lanesIn(piece));
  });
  return concat(pieces);
}

Value *Emitter::gather(VectorType *type, const Indexed &from) {
  if (hasGather(type))
    return CreateMaskedGather(type, pointers(from), Align(laneBytes(type)),
                              from.mask, from.mask ? zero(type) : nullptr);
  if (!from.mask)
    return gatherByLane(type, from);
  // Inactive lanes read what the first active one does.
  auto some = [&] {
    Value *first = isPrefix(from.mask) ? getInt64(0) : firstLane(from.mask);
    Value *standIn = splat(type, CreateExtractElement(from.indices, first));
    Value *indices = CreateSelect(from.mask, from.indices, standIn);
    return zeroInactive(
        gatherByLane(type, {from.address, indices, from.scale, nullptr}),
        from.mask);
  };
  return branch(anyLane(from.mask), 0.9, some, [&] { return zero(type); });
}

void Emitter::scatter(Value *value, const Indexed &to) {
  Type *type = value->getType();
  if (type->isScalableTy()) {
    CreateMaskedScatter(value, pointers(to), Align(laneBytes(type)), to.mask);
    return;
  }
  if (!to.mask) {
    forEachPlace(to, /*writes=*/true, [&](unsigned lane, Value *place) {
      storeWhole(CreateExtractElement(value, lane), place);
    });
    return;
  }
  Value *values = spill(value), *indices = spill(to.indices);
  Type *indexType = to.indices->getType()->getScalarType();
  int64_t first = 0;
  for (Value *mask : split(to.mask, 64)) {
    forEachBit(maskBits(mask), [&](Value *bit, Value *) {
      Value *lane = CreateAdd(bit, getInt64(first));
      Value *index = loadWhole(indexType, element(indexType, indices, lane));
      storeWhole(loadWhole(type->getScalarType(), element(type, values, lane)),
                 pointers({to.address, index, to.scale, nullptr}));
    });
    first += 64;
  }
}

//===-- Tables in registers -----------------------------------------------===//

Value *Emitter::permute(Value *, Value *) {
  llvm_unreachable("a target that has tableLanes has permute");
}

/// Permutes each part of the table, and chooses among them by the high bits.
Value *Emitter::selectFromTable(Value *pointer, unsigned entries,
                                Value *indices) {
  Type *lane = indices->getType()->getScalarType();
  unsigned size = std::min(bit_ceil(entries), tableLanes(indices->getType()));
  Values parts;
  for (unsigned first = 0; first < entries; first += size) {
    auto *type = FixedVectorType::get(lane, std::min(size, entries - first));
    parts.push_back(pad(loadWhole(type, element(lane, pointer, first)), size));
  }
  return perRegister(indices, [&](const Values &piece) {
    Value *index = piece[0];
    Value *low = parts.size() > 1 ? CreateAnd(index, size - 1) : index;
    Values found = map_to_vector<8>(
        parts, [&](Value *part) { return permute(part, low); });
    for (unsigned step = 1; step < found.size(); step *= 2) {
      Value *isHigh = CreateIsNotNull(CreateAnd(index, step * size));
      for (unsigned k = 0; k + step < found.size(); k += 2 * step)
        found[k] = CreateSelect(isHigh, found[k + step], found[k]);
    }
    return found[0];
  });
}

Value *Emitter::lookUp(VectorType *type, const Indexed &from,
                       unsigned entries) {
  unsigned bits = laneBits(type), bytes = laneBytes(type);
  entries = std::min<uint64_t>(
      entries, uint64_t(maxUIntN(std::min(laneBits(from.indices), 32U))) + 1);
  // A permute and a select for each part must beat a load for each lane.
  auto fits = [&](unsigned unit) {
    unsigned units = entries * (bits / unit);
    unsigned lanes = std::max(registerLanes(type), 128 / bits);
    return entries <= 1024 && units - 1 <= maxUIntN(unit) &&
           units <= tableLanes(integerLanes(type, unit)) *
                        std::max(lanes / (unit == 8 ? 2 : 4), 1U);
  };
  unsigned unit = fits(bits) ? bits : fits(8) ? 8 : 0;
  if (!unit) {
    Value *indices = zeroInactive(from.indices, from.mask);
    if (laneBits(indices) < 32)
      indices = CreateZExt(indices, integerLanes(type, 32));
    return zeroInactive(
        gather(type, {from.address, indices, from.scale, nullptr}), from.mask);
  }
  Value *indices = CreateZExtOrTrunc(from.indices, integerLanes(type, bits));
  if (unit != bits) {
    indices = CreateMul(indices, integer(indices, bytes * 0x0101010101010101));
    indices = CreateAdd(indices, integer(indices, 0x0706050403020100));
    indices = reinterpret(indices, 8);
  }
  Value *found =
      selectFromTable(from.address, entries * (bits / unit), indices);
  return zeroInactive(CreateBitCast(found, type), from.mask);
}

//===-- Compress and expand -----------------------------------------------===//

unsigned Emitter::compressLanes(Type *vector) const {
  unsigned bits = laneBits(vector);
  unsigned tableBits = std::max(tableLanes(integerLanes(vector, 32)) * 32,
                                tableLanes(integerLanes(vector, 8)) * 8);
  if (bits < 32)
    tableBits = tableLanes(integerLanes(vector, 8)) * 8;
  return std::min({8U, registerLanes(vector), tableBits / bits});
}

/// For each mask of `lanes`, where each of the `units` of each lane comes from.
static std::vector<uint8_t> shuffleTable(unsigned lanes, unsigned units,
                                         bool expands) {
  std::vector<uint8_t> sources(size_t(lanes * units) << lanes);
  for (unsigned mask : seq(1U << lanes))
    for (unsigned lane = 0, rank = 0; lane < lanes; rank += mask >> lane++ & 1)
      for (unsigned unit = 0; unit < units && (mask >> lane & 1); ++unit)
        sources[(mask * lanes + (expands ? lane : rank)) * units + unit] =
            (expands ? rank : lane) * units + unit;
  return sources;
}

Value *Emitter::permuteByMask(Value *value, Value *mask, bool expands) {
  Type *type = value->getType();
  bool byWords = laneBits(type) >= 32 && tableLanes(integerLanes(type, 32)) > 0;
  Value *units = reinterpret(value, byWords ? 32 : 8);
  Type *entry = integerLanes(units->getType(), 8);
  unsigned lanes = lanesIn(type), each = lanesIn(units) / lanes;
  Value *table = constantTable((expands ? "weft.expand." : "weft.compress.") +
                                   Twine(lanes) + "x" + Twine(each),
                               shuffleTable(lanes, each, expands));
  Value *row = CreateMul(CreateZExt(maskBits(mask), getInt64Ty()),
                         getInt64(lanesIn(entry)));
  Value *indices = loadWhole(entry, CreatePtrAdd(table, row));
  return CreateBitCast(permute(units, CreateZExt(indices, units->getType())),
                       type);
}

Value *Emitter::compress(Value *value, Value *mask) {
  return permuteByMask(value, mask, /*expands=*/false);
}

Value *Emitter::expand(Value *value, Value *mask) {
  return zeroInactive(permuteByMask(value, mask, /*expands=*/true), mask);
}

/// Whole stores may overrun in a buffer, so only one copy has to be exact.
void Emitter::compressThroughBuffer(Value *value, Value *pointer, Value *mask) {
  Type *type = value->getType();
  unsigned lanes = compressLanes(type);
  Value *buffer = prefixBuffer(type), *count = getInt64(0);
  for (auto [piece, active] :
       llvm::zip(split(value, lanes), split(mask, lanes))) {
    storeWhole(compress(piece, active), element(type, buffer, count));
    count = CreateAdd(countLanes(active), count);
  }
  copyPrefix(type, buffer, pointer, count);
  counted[{mask, GetInsertBlock()}] = count;
}

void Emitter::compressStore(Value *value, Value *pointer, Value *mask) {
  Type *type = value->getType();
  unsigned lanes = compressLanes(type);
  if (lanes && !hasMaskedAccess(withLanes(type, lanes)))
    return compressThroughBuffer(value, pointer, mask);
  Values masks =
      splitMask(mask, type,
                withLanes(type, lanes ? lanes : std::min(lanesIn(type), 64U)));
  Value *total = getInt64(0);
  for (auto [piece, active] :
       llvm::zip(split(value, lanesIn(masks[0])), masks)) {
    Value *count = countLanes(active);
    total = CreateAdd(total, count);
    if (lanes) {
      store(compress(piece, active), pointer,
            laneMask(piece->getType(), count));
    } else {
      Value *slot = spill(piece);
      forEachBit(maskBits(active), [&](Value *lane, Value *rank) {
        storeWhole(loadWhole(type->getScalarType(), element(type, slot, lane)),
                   element(type, pointer, rank));
      });
    }
    pointer = element(type, pointer, count);
  }
  if (!hasMaskRegisters(type))
    counted[{mask, GetInsertBlock()}] = total;
}

Value *Emitter::expandLoad(VectorType *type, Value *pointer, Value *mask) {
  unsigned lanes = compressLanes(type);
  Values pieces;
  VectorType *piece =
      withLanes(type, lanes ? lanes : std::min(lanesIn(type), 64U));
  for (Value *active : splitMask(mask, type, piece)) {
    Value *count = countLanes(active);
    if (lanes) {
      pieces.push_back(
          expand(load(piece, pointer, laneMask(piece, count)), active));
    } else {
      Value *slot = spill(zero(piece));
      forEachBit(maskBits(active), [&](Value *lane, Value *rank) {
        storeWhole(
            loadWhole(type->getScalarType(), element(type, pointer, rank)),
            element(type, slot, lane));
      });
      pieces.push_back(loadWhole(piece, slot));
    }
    pointer = element(type, pointer, count);
  }
  return concat(pieces);
}

} // namespace weft
