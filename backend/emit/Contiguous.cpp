// Loads and stores of consecutive elements, with or without masked
// instructions.
#include "backend/emit/Emitter.h"

using namespace llvm;

namespace weft {

/// An emulated access tests as much of its mask at once as an i64 holds.
static VectorType *emulatedPiece(Type *type) {
  return withLanes(type, std::min(lanesIn(type), 64U));
}

static bool hasEveryLane(Value *mask) {
  return !mask || mask == allOnes(mask->getType());
}

Value *Emitter::load(VectorType *type, Value *pointer, Value *mask) {
  if (hasEveryLane(mask))
    return loadWhole(type, pointer);
  VectorType *piece = withLanes(type, registerLanes(type));
  bool isNative = hasMaskedAccess(piece);
  if (!isNative && totalBits(emulatedPiece(type)) <= granule() * 8)
    piece = emulatedPiece(type);
  Values pieces;
  for (Value *active : splitMask(mask, type, piece)) {
    pieces.push_back(isNative ? maskedLoad(piece, pointer, active)
                              : emulateLoad(piece, pointer, active));
    pointer = element(type, pointer, laneCount(piece));
  }
  return concat(pieces);
}

void Emitter::store(Value *value, Value *pointer, Value *mask) {
  if (hasEveryLane(mask)) {
    storeWhole(value, pointer);
    return;
  }
  Type *type = value->getType();
  VectorType *piece = withLanes(type, registerLanes(type));
  bool isNative = hasMaskedAccess(piece);
  if (!isNative)
    piece = emulatedPiece(type);
  Values masks = splitMask(mask, type, piece);
  Values pieces = split(value, lanesIn(piece));
  for (unsigned index : seq(pieces.size())) {
    auto emit = [&]() -> Value * {
      isNative ? maskedStore(pieces[index], pointer, masks[index])
               : emulateStore(pieces[index], pointer, masks[index]);
      return nullptr;
    };
    // An empty store is not free, above all past the end of an array.
    if (index > 0 && isPrefix(mask) && !type->isScalableTy())
      branch(anyLane(masks[index]), 0.5, emit, [] { return nullptr; });
    else
      emit();
    pointer = element(type, pointer, laneCount(piece));
  }
}

Value *Emitter::maskedLoad(VectorType *type, Value *pointer, Value *mask) {
  return CreateMaskedLoad(type, pointer, Align(laneBytes(type)), mask,
                          zero(type));
}

void Emitter::maskedStore(Value *value, Value *pointer, Value *mask) {
  CreateMaskedStore(value, pointer, Align(laneBytes(value->getType())), mask);
}

Value *Emitter::emulateLoad(VectorType *type, Value *pointer, Value *mask) {
  unsigned bytes = totalBits(type) / 8;
  Value *bits = maskBits(mask);
  Value *offset =
      CreateAnd(CreatePtrToInt(pointer, getInt64Ty()), granule() - 1);
  Value *isSafe = CreateOr(CreateICmpULE(offset, getInt64(granule() - bytes)),
                           CreateICmpEQ(bits, allOnes(bits->getType())));
  auto whole = [&] {
    Value *from = orDummy(anyLane(mask), pointer, stackSlot(bytes));
    return CreateFreeze(loadWhole(type, opaque(from)));
  };
  auto byLane = [&] {
    Value *slot = spill(zero(type));
    forEachBit(bits, [&](Value *lane, Value *) {
      storeWhole(loadWhole(type->getScalarType(), element(type, pointer, lane)),
                 element(type, slot, lane));
    });
    return loadWhole(type, slot);
  };
  double crossings = 0.75 * bytes / granule();
  return zeroInactive(branch(isSafe, 1 - crossings, whole, byLane), mask);
}

/// Room for what `copyPrefix` reads.
Value *Emitter::prefixBuffer(Type *vector) {
  return stackSlot(2 * totalBits(vector) / 8);
}

// Each bit of the length stands for one copy, which goes to a dummy if the bit
// is clear. The length of a compressed vector is too random to branch on.
void Emitter::copyPrefix(Type *type, Value *from, Value *to, Value *length) {
  unsigned lanes = lanesIn(type);
  Value *dummy = dummySlot(totalBits(type) / 8);
  for (uint64_t size = lanes; size > 0; size /= 2) {
    Value *done = 2 * size > lanes ? getInt64(0) : CreateAnd(length, -2 * size);
    Value *place = orDummy(CreateIsNotNull(CreateAnd(length, size)),
                           element(type, to, done), dummy);
    unsigned bits = size * laneBits(type);
    Type *chunk = withLanes(type, size);
    if (bits <= 64)
      chunk = getIntNTy(bits);
    Align align(laneBytes(type));
    CreateAlignedStore(
        CreateAlignedLoad(chunk, element(type, from, done), align), place,
        align);
  }
}

void Emitter::emulateStore(Value *value, Value *pointer, Value *mask) {
  Type *type = value->getType();
  if (Value *length = prefixLength(mask)) {
    Value *buffer = prefixBuffer(type);
    storeWhole(value, buffer);
    return copyPrefix(type, buffer, pointer, length);
  }
  Value *bits = maskBits(mask);
  auto whole = [&] {
    storeWhole(value, pointer);
    return nullptr;
  };
  auto byLane = [&] {
    Value *slot = spill(value);
    forEachBit(bits, [&](Value *lane, Value *) {
      storeWhole(loadWhole(type->getScalarType(), element(type, slot, lane)),
                 element(type, pointer, lane));
    });
    return nullptr;
  };
  branch(CreateICmpEQ(bits, allOnes(bits->getType())), 0.25, whole, byLane);
}

Value *Emitter::readableBytes(Value *address, bool downward) {
  Value *offset = CreateAnd(address, granule() - 1);
  return downward ? CreateAdd(offset, getInt64(1))
                  : CreateSub(getInt64(granule()), offset);
}

} // namespace weft
