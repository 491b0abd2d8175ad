// Describes AArch64 CPUs, and corrects the prices of their instructions.
#include "backend/Machine.h"
#include "backend/targets/NeonEmitter.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace weft {
namespace {

class AArch64 final : public Machine {
public:
  explicit AArch64(const TargetSpec &spec);

  VectorUnit vectorUnit() const override { return unit; }
  Caches caches() const override {
    return {64, 64 * 1024, (has("sve") ? 1024U : 512U) * 1024};
  }

private:
  std::unique_ptr<Emitter> createEmitter(LLVMContext &context) const override {
    ArmFeatures features{has("dotprod"), has("i8mm"), has("sve2"),
                         unit.typicalVscale};
    return has("sve") ? createSveEmitter(context, features)
                      : std::make_unique<NeonEmitter>(context, features);
  }
  std::optional<Cost> correctedPrice(const Instruction &) const override;

  VectorUnit unit{.registers = 32};
};

} // namespace

AArch64::AArch64(const TargetSpec &spec) : Machine(spec) {
  unit.fixedBits = has("neon") ? 128 : 0;
  if (!has("sve"))
    return;
  unsigned tuned = StringSwitch<unsigned>(tunedCpu())
                       .Case("a64fx", 4)
                       .Case("neoverse-v1", 2)
                       .Default(1);
  unit.scalableBits = 128;
  unit.maxVscale = spec.maxVscale ? spec.maxVscale : 16;
  unit.typicalVscale =
      std::min(std::max(tuned, spec.minVscale), unit.maxVscale);
}

std::optional<Cost>
AArch64::correctedPrice(const Instruction &instruction) const {
  // LLVM cannot compile most operations on vscale x 1 lanes.
  auto isTooShort = [](const Value *value) {
    return isa<ScalableVectorType>(value->getType()) && lanesIn(value) == 1;
  };
  if (isTooShort(&instruction) || any_of(instruction.operands(), isTooShort))
    return impossible;
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  // LLVM doubles the price of these, though each is one instruction.
  if (call && is_contained({Intrinsic::minnum, Intrinsic::maxnum,
                            Intrinsic::minimum, Intrinsic::maximum,
                            Intrinsic::floor, Intrinsic::ceil, Intrinsic::trunc,
                            Intrinsic::round, Intrinsic::rint, Intrinsic::abs},
                           call->getIntrinsicID()))
    return vectorSteps(registers(call->getType()), 2);
  if (isa<SaturatingInst>(instruction) && instruction.getType()->isVectorTy())
    return vectorSteps(registers(call->getType()), 2);
  // `splice`, or `whilels` and `lastb`.
  if (call && call->getIntrinsicID() == Intrinsic::vector_splice)
    return vectorSteps(1.25 * registers(call->getType()), 3);
  if (isa<ExtractElementInst>(instruction) &&
      isScalable(instruction.getOperand(0)) &&
      registers(instruction.getOperand(0)->getType()) == 1)
    return vectorSteps(1.5, 3);
  StringRef name = call ? call->getCalledFunction()->getName() : "";
  if (name.consume_front("llvm.aarch64.neon.tbl"))
    return vectorSteps(name[0] - '0', 2 + name[0] - '0');
  // Structured accesses shuffle in the vector units.
  if (call && call->getType()->isStructTy() && call->mayReadFromMemory())
    return Cost{registers(call->getType()) / 3, registers(call->getType()) / 2,
                9};
  return std::nullopt;
}

std::unique_ptr<Target> createAArch64(const TargetSpec &spec) {
  return std::make_unique<AArch64>(spec);
}

} // namespace weft
