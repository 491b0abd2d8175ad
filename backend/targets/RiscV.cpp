// Describes RISC-V CPUs, and corrects the prices of their instructions.
#include "backend/Machine.h"
#include "backend/targets/RvvEmitter.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsRISCV.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace weft {
namespace {

class RiscV final : public Machine {
public:
  explicit RiscV(const TargetSpec &spec);

  VectorUnit vectorUnit() const override { return unit; }
  Caches caches() const override { return {64, 32 * 1024, 256 * 1024}; }

private:
  std::unique_ptr<Emitter> createEmitter(LLVMContext &context) const override {
    return createRvvEmitter(context, std::max(unit.fixedBits, 128U),
                            unit.typicalVscale);
  }
  unsigned minVscale() const override { return leastVscale; }
  std::optional<Cost> correctedPrice(const Instruction &) const override;
  /// A vrgather for each input, and a merge for each but the first.
  double shuffleSteps(unsigned bits, ArrayRef<int> sources) const override {
    return 2 * Machine::shuffleSteps(bits, sources) + 1;
  }
  Cost segmentPrice(const IntrinsicInst &call) const;

  VectorUnit unit{.registers = 32};
  unsigned leastVscale = 1;
};

} // namespace

RiscV::RiscV(const TargetSpec &spec) : Machine(spec) {
  unit.hasFma = has("d");
  if (!has("v"))
    return;
  constexpr unsigned maxBits = 65536;
  unsigned bits = 128;
  while (bits < maxBits && has("zvl" + std::to_string(2 * bits) + "b"))
    bits *= 2;
  unit.scalableBits = rvvBlockBits;
  leastVscale = std::max(bits / rvvBlockBits, spec.minVscale);
  // The mask of a fixed-width register must fit in an i64.
  unit.fixedBits = std::min(leastVscale * rvvBlockBits, 512U);
  unit.maxVscale = spec.maxVscale ? spec.maxVscale : maxBits / rvvBlockBits;
  // Tuning for 256 bits counts against fixed widths, which use only the bits
  // that the flags promise.
  unit.typicalVscale =
      std::min(std::max(leastVscale, 256 / rvvBlockBits), unit.maxVscale);
  unit.hasActiveLength = true;
}

/// A strided access visits each record by itself.
Cost RiscV::segmentPrice(const IntrinsicInst &call) const {
  auto *tuple = cast<TargetExtType>(call.getArgOperand(0)->getType());
  double moved =
      tuple->getIntParameter(0) * registers(tuple->getTypeParameter(0));
  bool isStore = call.getType()->isVoidTy();
  Cost cost{moved / 3, isStore ? moved : moved / 2, 10};
  if (call.getArgOperand(2)->getType()->isIntegerTy())
    cost.memory += laneByLane(call.getArgOperand(3)->getType(), isStore).memory;
  return cost;
}

std::optional<Cost>
RiscV::correctedPrice(const Instruction &instruction) const {
  // A lane mask usually becomes the vector length, and is never computed.
  using namespace PatternMatch;
  if (match(&instruction,
            m_ICmp(m_Intrinsic<Intrinsic::stepvector>(), m_Value())))
    return Cost();
  // Nor are the lanes past it zeroed, since they are seldom read.
  if (match(&instruction,
            m_Intrinsic<Intrinsic::vp_merge>(m_AllOnes(), m_Value(), m_Zero())))
    return Cost();
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  if (!call)
    return std::nullopt;
  Type *type = call->getType();
  switch (call->getIntrinsicID()) {
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
    return vectorSteps(registers(type), 3);
  case Intrinsic::riscv_tuple_extract:
  case Intrinsic::riscv_tuple_insert:
    return Cost();
  case Intrinsic::experimental_vp_strided_load:
  case Intrinsic::vp_gather:
    return laneByLane(type, /*isStore=*/false);
  case Intrinsic::experimental_vp_strided_store:
  case Intrinsic::vp_scatter:
    return laneByLane(call->getArgOperand(0)->getType(), /*isStore=*/true);
  // Each register of the result may need each register of the source.
  case Intrinsic::experimental_vector_compress:
  case Intrinsic::riscv_vrgather_vv:
  case Intrinsic::riscv_vrgatherei16_vv:
    return vectorSteps(registers(type) * registers(type), 3 + registers(type));
  default:
    if (call->arg_size() > 0 &&
        call->getArgOperand(0)->getType()->isTargetExtTy())
      return segmentPrice(*call);
    return std::nullopt;
  }
}

std::unique_ptr<Target> createRiscV(const TargetSpec &spec) {
  return std::make_unique<RiscV>(spec);
}

} // namespace weft
