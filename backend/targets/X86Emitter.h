// The x86 instructions behind weft's operations.
#pragma once

#include "backend/emit/Emitter.h"

namespace weft {

struct X86Features {
  /// The registers to use, which may be narrower than the CPU's.
  unsigned bits;
  bool ssse3, avx2;
  /// With BW, DQ and VL.
  bool avx512;
  bool vbmi, vbmi2, vnni;
  /// Its gather instruction beats scalar loads.
  bool fastGather;
};

/// Most x86 shuffles and packs work within each 128-bit *block* of a register.
class X86Emitter final : public Emitter {
public:
  X86Emitter(llvm::LLVMContext &context, const X86Features &features)
      : Emitter(context, features.bits, 0), has(features) {}

  Values loadGroup(const Group &group) override;
  void storeGroup(const Group &group, llvm::ArrayRef<Value *> members) override;
  Value *idiom(Idiom kind, bool isSigned, Value *lhs, Value *rhs) override;
  void legalize(llvm::Function &function) override;

private:
  using Instruction = llvm::Instruction;
  /// Makes the code for some operands. If its lanes are wider than theirs,
  /// `inBlocks` is as for `zip`.
  using Deferred = std::function<Value *(const Values &, bool inBlocks)>;
  struct Product;
  struct Region;

  bool hasMaskRegisters(Type *) const override { return has.avx512; }
  bool hasMaskedAccess(Type *vector) const override {
    return lanesIn(vector) > 1 &&
           (has.avx512 || (has.avx2 && laneBits(vector) >= 32));
  }
  bool hasGather(Type *vector) const override {
    return has.fastGather && laneBits(vector) >= 32 && lanesIn(vector) >= 8;
  }
  unsigned shuffleBits(unsigned bits) const override {
    return permutesFreely(bits) ? has.bits : 128;
  }
  unsigned tableLanes(Type *vector) const override;
  unsigned compressLanes(Type *vector) const override;

  bool permutesFreely(unsigned bits) const {
    return has.avx512 && (bits > 8 || has.vbmi);
  }

  //===-- X86Emitter.cpp --------------------------------------------------===//

  static llvm::Intrinsic::ID named(const llvm::Twine &name);
  /// An SSE instruction at the width of `operand`.
  static llvm::Intrinsic::ID widened(llvm::StringRef set,
                                     const llvm::Twine &name, Value *operand);
  Value *firstLanes(VectorType *mask, Value *count) override;
  Value *compareSteps(Type *vector, unsigned bits, Value *count) override;
  Value *permute(Value *table, Value *indices) override;
  Value *compress(Value *value, Value *mask) override;
  Value *expand(Value *value, Value *mask) override;
  Value *moveActive(llvm::Intrinsic::ID id, Value *value, Value *mask);
  Value *loadRegisters(Instruction &instruction);
  /// A lanewise operation that stays one call until the order of its lanes is
  /// settled.
  Value *defer(Type *result, llvm::ArrayRef<Value *> operands,
               Deferred lowering);
  const Deferred *asDeferred(Value *value) const;
  Value *lowerDeferred(Instruction &call, bool inBlocks);

  //===-- X86Groups.cpp ---------------------------------------------------===//

  Values separate(llvm::ArrayRef<Value *> registers, unsigned block) override;
  Value *pin(Value *vector) override;
  std::optional<Group> inPairs(const Group &group);
  Value *spreadMembers(const Group &group, unsigned member, unsigned bits);
  void pairTriples(const Group &group, Values members);
  Value *extendInPlace(Instruction &extension);

  //===-- X86Arithmetic.cpp -----------------------------------------------===//

  Value *dotStep(Value *sum, Factor lhs, Factor rhs) override;
  Value *sumAbsDiffStep(Value *sum, Value *lhs, Value *rhs) override;
  Value *multiplyPairs(Value *lhs, Value *rhs);
  Value *multiplyQuads(Value *sum, Value *unsignedBytes, Value *signedBytes);
  Value *shiftByMultiplying(Instruction &shift);
  Value *roundToInteger(Instruction &conversion);

  //===-- X86Products.cpp -------------------------------------------------===//

  std::optional<Product> asProduct(Value *term, bool isSubtracted);
  Value *loadedPair(Value *low, Value *high) const;
  Value *addProducts(const Product &first, const Product &second);
  Value *pairProducts(Instruction &sum);

  //===-- X86Widths.cpp ---------------------------------------------------===//

  /// Lanes of twice the width, made of both. With `inBlocks`, each register's
  /// lanes go to two registers in the order that a pack undoes.
  Value *zip(Value *low, Value *high, bool inBlocks);
  Value *packRegisters(Value *value, bool isSigned);
  Value *halveRegisters(Value *value, unsigned blockBits);
  Value *truncateRegisters(Instruction &truncation);
  Value *extendInBlocks(Instruction &extension, unsigned bits);
  Value *truncateInBlocks(Instruction &truncation, unsigned bits);
  void keepInBlocks(llvm::Function &function, unsigned bits);

  const X86Features has;
  /// For a loaded member, the same and its neighbour as lanes of twice the
  /// width, and how far up in those it lies.
  llvm::DenseMap<Value *, std::pair<Value *, unsigned>> pairs;
  llvm::DenseMap<llvm::Function *, Deferred> deferred;
};

} // namespace weft
