// Emits weft's vector operations as LLVM IR; a target overrides what it does
// better.
#pragma once

#include "backend/emit/LaneBuilder.h"
#include "llvm/IR/ValueMap.h"

namespace weft {

/// Records in memory, one for each lane.
struct Group {
  llvm::Value *address;
  /// In bytes.
  llvm::Value *stride;
  /// Of each member.
  llvm::VectorType *type;
  unsigned members;
  /// Null if every lane is active.
  llvm::Value *mask;
  /// The record after the last lane's is accessed too.
  bool continues = false;

  /// The stride in elements if it is a small constant, else 0.
  int factor() const;
  bool isContiguous() const { return factor() == 1 && members == 1; }
};

/// Lane `l` is at `address + indices[l] * scale`.
struct Indexed {
  llvm::Value *address;
  llvm::Value *indices;
  int64_t scale;
  /// Null if every lane is active.
  llvm::Value *mask;
};

enum class Idiom : uint8_t {
  AddSat,
  SubSat,
  Average,
  HalfSum,
  MulHigh,
  MulRound,
  AbsDiff
};

struct Factor {
  llvm::Value *value;
  bool isSigned;
};

/// The public methods mean what the operations of the same names do, on vectors
/// of any width. A null mask has every lane set.
class Emitter : public LaneBuilder {
public:
  /// The sizes of a fixed-width register and, for each vscale, a scalable one.
  Emitter(llvm::LLVMContext &context, unsigned fixedBits, unsigned scalableBits,
          unsigned typicalVscale = 1)
      : LaneBuilder(context), fixedBits(fixedBits), scalableBits(scalableBits),
        typicalVscale(typicalVscale) {}
  virtual ~Emitter() = default;

  Value *laneMask(Type *vector, Value *count);
  virtual Value *anyLane(Value *mask);
  virtual Value *countLanes(Value *mask);
  Value *firstLane(Value *mask);
  Value *lastLane(Value *mask);

  Value *load(VectorType *type, Value *pointer, Value *mask);
  void store(Value *value, Value *pointer, Value *mask);
  virtual Value *readableBytes(Value *address, bool downward);

  virtual Values loadGroup(const Group &group);
  virtual void storeGroup(const Group &group, llvm::ArrayRef<Value *> members);

  virtual Value *gather(VectorType *type, const Indexed &from);
  /// A gather from a table that may be read whole.
  Value *lookUp(VectorType *type, const Indexed &from, unsigned entries);
  virtual void scatter(Value *value, const Indexed &to);
  void compressStore(Value *value, Value *pointer, Value *mask);
  Value *expandLoad(VectorType *type, Value *pointer, Value *mask);

  Value *shiftIn(Value *previous, Value *value);
  Value *repeat(Value *value, unsigned times);
  /// `kind` is the `llvm.vector.reduce` intrinsic that combines in that way.
  Value *scan(llvm::Intrinsic::ID kind, Value *value, Value *restart);
  Value *combine(llvm::Intrinsic::ID kind, Value *lhs, Value *rhs);

  Value *dot(Value *sum, Factor lhs, Factor rhs);
  Value *sumAbsDiff(Value *sum, Value *lhs, Value *rhs);
  virtual Value *idiom(Idiom kind, bool isSigned, Value *lhs, Value *rhs);

  /// Rewrites those instructions of a complete function that would be unsafe
  /// in inactive lanes, or that LLVM would compile badly or not at all.
  virtual void legalize(llvm::Function &function);

protected:
  //===-- What the target has ---------------------------------------------===//

  /// Accesses take a number of lanes, which must be clamped.
  virtual bool hasActiveLength() const { return false; }
  /// Masks have registers of their own, whatever lanes they select.
  virtual bool hasMaskRegisters(Type *vector) const {
    return vector->isScalableTy();
  }
  /// For a vector of at most one register.
  virtual bool hasMaskedAccess(Type *vector) const {
    return vector->isScalableTy();
  }
  virtual bool hasGather(Type *vector) const { return vector->isScalableTy(); }
  virtual bool hasDivide(Type *vector) const { return vector->isScalableTy(); }
  /// The size of the blocks within which lanes of `bits` move cheaply.
  virtual unsigned shuffleBits(unsigned /*bits*/) const { return 128; }
  /// The bytes around a readable one that are readable too.
  virtual unsigned granule() const { return 4096; }
  /// The most entries that `permute` takes for such lanes; 0 if it takes none.
  virtual unsigned tableLanes(Type * /*vector*/) const { return 0; }
  /// The lanes that `compress` and `expand` take at once; 0 if they take none.
  virtual unsigned compressLanes(Type *vector) const;

  //===-- Steps on at most one register -----------------------------------===//

  /// `count` is any signed number.
  virtual Value *firstLanes(VectorType *mask, Value *count);
  /// The same as a compare of lanes of about `bits`, at any width.
  virtual Value *compareSteps(Type *vector, unsigned bits, Value *count);
  virtual Value *maskedLoad(VectorType *type, Value *pointer, Value *mask);
  virtual void maskedStore(Value *value, Value *pointer, Value *mask);
  virtual Value *emulateLoad(VectorType *type, Value *pointer, Value *mask);
  virtual Values loadRecords(const Group &group);
  virtual void storeRecords(const Group &group,
                            llvm::ArrayRef<Value *> members);
  /// `deinterleave`, where the target knows a shorter way.
  virtual Values separate(llvm::ArrayRef<Value *> registers, unsigned block) {
    return deinterleave(registers, block);
  }
  /// The same register, but LLVM will not merge the shuffles on its two sides.
  virtual Value *pin(Value *vector) { return vector; }
  /// `table` is fixed-width, with a power of two of lanes as wide as those of
  /// `indices`. An index past it gives any value.
  virtual Value *permute(Value *table, Value *indices);
  /// Moves the active lanes to the front, or back from there.
  virtual Value *compress(Value *value, Value *mask);
  virtual Value *expand(Value *value, Value *mask);
  /// For scalable vectors: `count` lanes of the splat `fill`, then `value`.
  virtual Value *slideUp(Value *fill, Value *value, Value *count);
  virtual Value *dotStep(Value *sum, Factor lhs, Factor rhs);
  virtual Value *sumAbsDiffStep(Value *sum, Value *lhs, Value *rhs);

  //===-- Helpers ---------------------------------------------------------===//

  /// The lanes of `vector` that one register holds; at most all of them.
  unsigned registerLanes(Type *vector) const;
  /// Applies `step` to each register of vectors that have one size.
  Value *perRegister(llvm::ArrayRef<Value *> operands,
                     llvm::function_ref<Value *(const Values &)> step);
  /// Calls an intrinsic that works on each part of a fixed-width register by
  /// itself, padding operands of fewer than 128 bits.
  Value *callPadded(llvm::Intrinsic::ID id, unsigned resultLaneBits,
                    llvm::ArrayRef<Value *> operands);
  /// In lanes of twice the width.
  Value *wideProduct(Factor lhs, Factor rhs);
  /// A dot product by extending every lane.
  Value *widenedDot(Value *sum, Factor lhs, Factor rhs);

  /// How many lanes are set if `mask` is known to be the first few, else null.
  Value *prefixLength(Value *mask);
  /// The same before it is clamped to the number of lanes.
  Value *prefixCount(Value *mask) const { return prefixes.lookup(mask); }
  bool isPrefix(Value *mask) const { return prefixCount(mask) != nullptr; }
  Value *clampCount(Type *vector, Value *count);
  /// Masks for each `piece` of a vector; nulls for a null mask.
  Values splitMask(Value *mask, Type *whole, Type *piece, unsigned depth = 4);
  Value *maskBits(Value *mask);
  Value *zeroInactive(Value *value, Value *mask);
  Value *pointers(const Indexed &lanes);
  llvm::SmallVector<Group> splitGroup(const Group &group, unsigned lanes);
  /// Loads `group` in pieces of `lanes`, with `loadRecords`.
  Values loadPieces(const Group &group, unsigned lanes);
  void storePieces(const Group &group, llvm::ArrayRef<Value *> members,
                   unsigned lanes);

  /// Where `rewrite` builds a value in front of an instruction and returns it,
  /// that takes over the instruction's uses.
  void replaceEach(llvm::Function &function,
                   llvm::function_ref<Value *(llvm::Instruction &)> rewrite);
  static void eraseDeadCode(llvm::Function &function);

  const unsigned fixedBits, scalableBits, typicalVscale;

private:
  Values splitPrefix(Value *mask, Type *piece);
  Values splitCompare(Value *mask, unsigned lanes);
  void copyPrefix(Type *vector, Value *from, Value *to, Value *length);
  Value *prefixBuffer(Type *vector);
  void emulateStore(Value *value, Value *pointer, Value *mask);

  unsigned blockLanes(Type *vector) const;
  bool isInterleaved(const Group &group) const;
  Group mirror(const Group &group);
  Values memoryMasks(const Group &group, unsigned lead = 0);
  Indexed memberLanes(const Group &group, unsigned member);
  Values loadInterleaved(const Group &group);
  void storeInterleaved(const Group &group, llvm::ArrayRef<Value *> members);
  Values allRows(const Group &group);
  Values readableRows(const Group &group);
  Values loadColumns(VectorType *type, llvm::ArrayRef<Value *> rows,
                     unsigned first, unsigned count);
  Values loadRows(const Group &group);
  Values rowParts(llvm::ArrayRef<Value *> columns);
  void storeRows(const Group &group, llvm::ArrayRef<Value *> members);

  void forEachPlace(const Indexed &lanes, bool writes,
                    llvm::function_ref<void(unsigned, Value *)> visit);
  Value *gatherByLane(VectorType *type, const Indexed &from);
  Value *selectFromTable(Value *pointer, unsigned entries, Value *indices);
  void compressThroughBuffer(Value *value, Value *pointer, Value *mask);
  Value *permuteByMask(Value *value, Value *mask, bool expands);

  Values scanRegister(llvm::Intrinsic::ID kind, Values state);
  Value *divideAsFloats(llvm::BinaryOperator &division);
  bool unpacksMask(const llvm::Instruction &user) const;
  Value *applyMaskInPieces(llvm::Instruction &user);
  Value *multiplyLanes(llvm::CallInst &reduction);

  /// The count that each known prefix was made from, which is not clamped.
  llvm::ValueMap<Value *, Value *> prefixes;
  /// The lanes of each mask that a compression has counted on its way.
  llvm::DenseMap<std::pair<Value *, llvm::BasicBlock *>, Value *> counted;
};

} // namespace weft
