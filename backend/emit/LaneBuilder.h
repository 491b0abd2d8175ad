// An IRBuilder that also cuts, joins and loops over the lanes of vectors.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace weft {

using Values = llvm::SmallVector<llvm::Value *, 8>;

// For a scalable vector, every number of lanes here is a multiple of vscale.

inline llvm::VectorType *typeOf(const llvm::Value *vector) {
  return llvm::cast<llvm::VectorType>(vector->getType());
}
inline unsigned lanesIn(const llvm::Type *vector) {
  return cast<llvm::VectorType>(vector)->getElementCount().getKnownMinValue();
}
inline unsigned lanesIn(const llvm::Value *vector) {
  return lanesIn(vector->getType());
}
inline unsigned laneBits(const llvm::Type *type) {
  return type->getScalarSizeInBits();
}
inline unsigned laneBits(const llvm::Value *value) {
  return laneBits(value->getType());
}
inline unsigned laneBytes(const llvm::Type *type) { return laneBits(type) / 8; }
inline unsigned totalBits(const llvm::Type *type) {
  return type->getPrimitiveSizeInBits().getKnownMinValue();
}
inline bool isScalable(const llvm::Value *value) {
  return value->getType()->isScalableTy();
}
inline llvm::VectorType *withLanes(llvm::Type *vector, unsigned lanes) {
  return llvm::VectorType::get(vector->getScalarType(), lanes,
                               vector->isScalableTy());
}
/// As many lanes as `vector`, each an integer of `bits`.
inline llvm::VectorType *integerLanes(llvm::Type *vector, unsigned bits) {
  return llvm::VectorType::get(
      llvm::IntegerType::get(vector->getContext(), bits),
      llvm::cast<llvm::VectorType>(vector));
}
inline llvm::Constant *zero(llvm::Type *type) {
  return llvm::Constant::getNullValue(type);
}
inline llvm::Constant *allOnes(llvm::Type *type) {
  return llvm::Constant::getAllOnesValue(type);
}
/// A constant of the same type as `like`.
inline llvm::Constant *integer(const llvm::Value *like, uint64_t value) {
  return llvm::ConstantInt::get(
      like->getType(), llvm::APInt(64, value).zextOrTrunc(laneBits(like)));
}

/// Control flow is added at the end of the current block. Its branch weights
/// are also what the cost model goes by.
class LaneBuilder : public llvm::IRBuilder<> {
public:
  using Value = llvm::Value;
  using Type = llvm::Type;
  using VectorType = llvm::VectorType;
  using Code = llvm::function_ref<Value *()>;

  explicit LaneBuilder(llvm::LLVMContext &context) : IRBuilder(context) {}

  /// `lanes` as an i64, times vscale if `vector` is scalable.
  Value *scaled(Type *vector, unsigned lanes);
  Value *laneCount(Type *vector) { return scaled(vector, lanesIn(vector)); }
  Value *splat(Type *vector, Value *scalar);
  /// The same bits as integer lanes of another width.
  Value *reinterpret(Value *vector, unsigned bits);

  Value *slice(Value *vector, unsigned first, unsigned lanes);
  /// Pieces of at most `lanes` each.
  Values split(Value *vector, unsigned lanes);
  Value *concat(llvm::ArrayRef<Value *> pieces);
  /// Appends zeros up to `lanes`.
  Value *pad(Value *vector, unsigned lanes);
  /// Lane `l` of the result is lane `source(l)` of `a` followed by `b`.
  Value *shuffle(Value *a, Value *b, unsigned lanes,
                 llvm::function_ref<unsigned(unsigned)> source);
  /// The same shuffle within each run of `block` lanes.
  Value *shuffleBlocks(Value *a, Value *b, unsigned block,
                       llvm::function_ref<unsigned(unsigned)> source);
  /// Takes the block `k` of all `registers` as one array of records, and puts
  /// field `m` of each into block `k` of result `m`. Scalable vectors are one
  /// block, and their number is a power of two.
  Values deinterleave(llvm::ArrayRef<Value *> registers, unsigned block);
  Values interleave(llvm::ArrayRef<Value *> members, unsigned block);

  /// `pointer` plus `index` elements of `type`, scalar or vector.
  Value *element(Type *type, Value *pointer, Value *index);
  Value *element(Type *type, Value *pointer, int64_t index);
  llvm::LoadInst *loadWhole(Type *type, Value *pointer);
  llvm::StoreInst *storeWhole(Value *value, Value *pointer);
  /// Read-only data, of which a module has one copy for each name.
  Value *constantTable(const llvm::Twine &name, llvm::ArrayRef<uint8_t> bytes);
  Value *stackSlot(uint64_t bytes, llvm::Align align = llvm::Align(16));
  /// `pointer`, or else what `dummySlot` gave, without a branch.
  Value *orDummy(Value *condition, Value *pointer, Value *dummy);
  Value *dummySlot(uint64_t bytes);
  /// A stack slot that holds a fixed-width vector.
  Value *spill(Value *vector);
  /// Passes `value` through a register, where LLVM loses track of it.
  Value *emptyAssembly(Value *value, llvm::StringRef constraints,
                       llvm::MemoryEffects effects);
  /// The same scalar, but LLVM cannot tell how it was computed.
  Value *hide(Value *scalar) {
    return emptyAssembly(scalar, "=r,0", llvm::MemoryEffects::none());
  }
  /// The same address, of an object that LLVM cannot know. Stores before this
  /// point stay before it, however small their object.
  Value *opaque(Value *address);

  /// Returns what the side that ran returned, which may be null for both.
  Value *branch(Value *condition, double probability, Code ifTrue,
                Code ifFalse);
  /// Replaces `state` by `step(state)` while `proceed(state)` holds.
  Values loop(llvm::ArrayRef<Value *> state, double expectedTrips,
              llvm::function_ref<Value *(const Values &)> proceed,
              llvm::function_ref<Values(const Values &)> step);
  /// Calls `body` with the position and the rank of each set bit, as i64s.
  void forEachBit(Value *bits, llvm::function_ref<void(Value *, Value *)> body);

private:
  llvm::BasicBlock *newBlock();
  llvm::MDNode *odds(double probability);
  std::pair<Value *, Value *> unzip(Value *a, Value *b, unsigned block);
  std::pair<Value *, Value *> zip(Value *a, Value *b, unsigned block);
};

/// Whether each lane of the result depends on that lane of the operands alone.
bool isLanewise(const llvm::Instruction &instruction);

/// Keeps LLVM from vectorizing or unrolling the loop that `latch` closes.
void markFinished(llvm::Instruction *latch);

} // namespace weft
