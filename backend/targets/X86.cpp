// Describes x86-64 CPUs, and corrects the prices of their instructions.
#include "backend/Machine.h"
#include "backend/targets/X86Emitter.h"

#include "llvm/ADT/SmallSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace weft {
namespace {

class X86 final : public Machine {
public:
  explicit X86(const TargetSpec &spec);

  VectorUnit vectorUnit() const override {
    return {.fixedBits = features.bits,
            .registers = features.avx512 ? 32U : 16U,
            .hasFma = has("fma"),
            .hasAvx512 = features.bits == 512 && has("fma")};
  }
  Caches caches() const override;

private:
  std::unique_ptr<Emitter> createEmitter(LLVMContext &context) const override {
    return std::make_unique<X86Emitter>(context, features);
  }
  void addAttributes(Function &function) const override;
  std::optional<Cost> correctedPrice(const Instruction &) const override;
  double shuffleSteps(unsigned bits, ArrayRef<int> sources) const override;

  std::optional<Cost> correctedCall(const IntrinsicInst &call) const;
  bool isTunedFor(std::initializer_list<StringRef> cpus) const {
    return is_contained(cpus, tunedCpu());
  }
  bool isRecentXeon() const {
    return isTunedFor({"sapphirerapids", "emeraldrapids", "graniterapids",
                       "graniterapids-d", "diamondrapids"});
  }
  unsigned chooseBits() const;

  X86Features features{};
};

} // namespace

X86::X86(const TargetSpec &spec) : Machine(spec) {
  features.ssse3 = has("ssse3");
  features.avx2 = has("avx2");
  features.avx512 = has("avx512bw") && has("avx512dq") && has("avx512vl") &&
                    has("evex512") && has("bmi2");
  features.vbmi = has("avx512vbmi");
  features.vbmi2 = has("avx512vbmi2");
  features.bits = chooseBits();
  features.vnni = (features.avx512 && has("avx512vnni")) ||
                  (has("avxvnni") && features.bits <= 256);
  // Zen's gathers are microcoded, and so are older Intel cores' since Downfall.
  features.fastGather =
      features.avx2 && isRecentXeon() && !has("prefer-no-gather");
}

unsigned X86::chooseBits() const {
  if (!has("sse2") || has("soft-float"))
    return 0;
  unsigned most = features.avx512 ? 512 : features.avx2 ? 256 : 128;
  if (spec().preferredBits)
    return std::clamp(bit_floor(spec().preferredBits), 128U, most);
  // These lower their clock for a while after any 512-bit arithmetic.
  bool throttles = isTunedFor(
      {"skylake-avx512", "skx", "cascadelake", "cooperlake", "cannonlake"});
  return throttles ? std::min(most, 256U) : most;
}

Caches X86::caches() const {
  constexpr unsigned kib = 1024;
  if (isRecentXeon())
    return {64, 48 * kib, 2048 * kib};
  if (isTunedFor({"znver5", "icelake-server", "tigerlake", "alderlake",
                  "raptorlake", "meteorlake"}))
    return {64, 48 * kib, 1024 * kib};
  return {64, 32 * kib, (features.avx512 ? 1024 : 512) * kib};
}

void X86::addAttributes(Function &function) const {
  Machine::addAttributes(function);
  // A scalar function may be inlined, and must leave its caller as it is.
  if (none_of(instructions(function), [](const Instruction &instruction) {
        return instruction.getType()->isVectorTy() ||
               (isa<StoreInst>(instruction) &&
                instruction.getOperand(0)->getType()->isVectorTy());
      })) {
    function.addFnAttr("min-legal-vector-width", "0");
    return;
  }
  function.addFnAttr("min-legal-vector-width", std::to_string(features.bits));
  function.addFnAttr("prefer-vector-width", std::to_string(features.bits));
  // Otherwise LLVM's SLP vectorizer turns scalar loads back into gathers.
  if (!features.fastGather)
    function.addFnAttr("target-features",
                       spec().features + (spec().features.empty() ? "" : ",") +
                           "+prefer-no-gather,+prefer-no-scatter");
}

std::optional<Cost> X86::correctedCall(const IntrinsicInst &call) const {
  Type *type = call.getType();
  switch (call.getIntrinsicID()) {
  case Intrinsic::fma:
    return has("fma") ? std::nullopt : std::optional(calls(type));
  case Intrinsic::ceil:
  case Intrinsic::floor:
  case Intrinsic::nearbyint:
  case Intrinsic::rint:
  case Intrinsic::roundeven:
  case Intrinsic::trunc:
    return has("sse4.1") ? vectorSteps(registers(type), 4) : calls(type);
  case Intrinsic::round:
    return has("sse4.1") ? vectorSteps(3 * registers(type), 8) : calls(type);
  case Intrinsic::maximum:
  case Intrinsic::minimum:
    return vectorSteps(6 * registers(type), 8);
  case Intrinsic::masked_gather:
    return Cost{2 * registers(type), lanes(type) / 2, 26};
  case Intrinsic::masked_store:
    // vmaskmov stores lane by lane on Zen.
    if (!features.avx512)
      return Cost{1, tunedCpu().starts_with("znver") ? 6.0 : 3.0, 1};
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

// LLVM has the rates of the oldest CPU of each level, which later ones beat.
std::optional<Cost> X86::correctedPrice(const Instruction &instruction) const {
  if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
    return correctedCall(*call);
  Type *type = instruction.getType();
  unsigned opcode = instruction.getOpcode(), bits = laneBits(type);
  if (!type->isVectorTy())
    return std::nullopt;
  if (opcode == Instruction::Select && !has("sse4.1"))
    return vectorSteps(3 * registers(type), 2);
  if (!features.avx2 || bits == 1)
    return std::nullopt;
  if (opcode == Instruction::Mul && bits > 8 && (bits < 64 || features.avx512))
    return vectorSteps((bits == 16 ? 1 : 1.5) * registers(type), 4);
  if (instruction.isShift() && bits >= 32 &&
      (bits == 32 || opcode != Instruction::AShr))
    return vectorSteps(registers(type));
  if (opcode == Instruction::Trunc)
    return vectorSteps(1.5 * registers(instruction.getOperand(0)->getType()),
                       4);
  if (isa<SExtInst, ZExtInst, FPExtInst>(instruction))
    return vectorSteps(1.5 * registers(type), 4);
  return std::nullopt;
}

double X86::shuffleSteps(unsigned bits, ArrayRef<int> sources) const {
  double merges = Machine::shuffleSteps(bits, sources);
  if (features.avx512 && (bits > 8 || features.vbmi))
    return merges;
  int lanes = static_cast<int>(std::max(features.bits, 128U) / bits);
  int block = static_cast<int>(128 / bits);
  bool crosses = false, isBlocks = true, isUnpack = true, isPack = true;
  SmallSet<int, 8> inputs, distances;
  for (auto [index, source] : enumerate(sources)) {
    int lane = static_cast<int>(index);
    inputs.insert(source / lanes);
    distances.insert(source - lane);
    crosses |= source % lanes / block != lane / block;
    isPack &= source == sources[0] + 2 * lane;
    isBlocks &= source % block == lane % block;
    isUnpack &= source % std::max(block / 2, 1) == lane % block / 2;
  }
  if (isBlocks || (isUnpack && !crosses))
    return merges;
  if (bits >= 32)
    return crosses ? 2.0 * inputs.size() - 1 : merges;
  // Narrow lanes that do not just slide take a pshufb for each input.
  double steps = distances.size() <= 2      ? merges
                 : features.ssse3 || isPack ? 2.0 * inputs.size() - 1
                                            : 0.75 * sources.size();
  return crosses ? 2 * steps + 1 : steps;
}

std::unique_ptr<Target> createX86(const TargetSpec &spec) {
  return std::make_unique<X86>(spec);
}

} // namespace weft
