// The AArch64 instructions behind weft's operations.
#pragma once

#include "backend/emit/Emitter.h"

namespace weft {

struct ArmFeatures {
  bool dotProduct;
  /// A dot product of signed and unsigned bytes.
  bool mixedDotProduct;
  bool sve2;
  unsigned typicalVscale;
};

class NeonEmitter : public Emitter {
public:
  NeonEmitter(llvm::LLVMContext &context, const ArmFeatures &features)
      : Emitter(context, 128, 128, features.typicalVscale), has(features) {}

  Value *countLanes(Value *mask) override;
  Value *idiom(Idiom kind, bool isSigned, Value *lhs, Value *rhs) override;
  void legalize(llvm::Function &function) override;

protected:
  /// With memory tagging, each 16 bytes may have a tag of their own.
  unsigned granule() const override { return 16; }
  unsigned tableLanes(Type *vector) const override {
    return laneBits(vector) == 8 ? 64 : 0;
  }

  Value *emulateLoad(VectorType *type, Value *pointer, Value *mask) override;
  Values loadRecords(const Group &group) override;
  void storeRecords(const Group &group,
                    llvm::ArrayRef<Value *> members) override;
  Value *permute(Value *table, Value *indices) override;
  Value *dotStep(Value *sum, Factor lhs, Factor rhs) override;
  Value *sumAbsDiffStep(Value *sum, Value *lhs, Value *rhs) override;

  /// The first `count` fields of a struct.
  Values fields(Value *aggregate, unsigned count);
  /// `udot`, `sdot` or `usdot` of `set`, which is "neon" or "sve".
  Value *dotBytes(llvm::StringRef set, Value *sum, Factor lhs, Factor rhs);
  static llvm::Intrinsic::ID named(const llvm::Twine &name);

  const ArmFeatures has;

private:
  Value *addPairs(Value *value, bool isSigned);
};

std::unique_ptr<Emitter> createSveEmitter(llvm::LLVMContext &context,
                                          const ArmFeatures &features);

} // namespace weft
