// Prices LLVM instructions in cycles of a wide core: each cycle it does four
// scalar or three vector operations, two vector loads and one vector store.
#include "backend/Machine.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace weft {

constexpr double mispredictCycles = 12, callCycles = 20;

double Machine::lanes(Type *type) const {
  if (!type->isVectorTy())
    return 1;
  return lanesIn(type) *
         (type->isScalableTy() ? vectorUnit().typicalVscale : 1);
}

double Machine::registers(Type *type) const {
  if (type->isStructTy())
    return type->getStructNumElements() *
           registers(type->getStructElementType(0));
  VectorUnit unit = vectorUnit();
  unsigned bits = type->isScalableTy() ? unit.scalableBits : unit.fixedBits;
  if (!type->isVectorTy() || bits == 0)
    return lanes(type);
  return divideCeil(lanesIn(type) * std::max(laneBits(type), 8U), bits);
}

Cost Machine::calls(Type *type) const {
  // Vector registers do not survive a call.
  double each = type->isVectorTy() ? callCycles + 4 : callCycles;
  return type->isScalableTy()
             ? impossible
             : Cost{each * lanes(type), 0, each * (lanes(type) + 1)};
}

Cost Machine::laneByLane(Type *type, bool isStore) const {
  return {registers(type), lanes(type) * (isStore ? 1 : 0.75), 8 + lanes(type)};
}

Cost Machine::accessPrice(const Instruction &access) const {
  bool isStore = access.getType()->isVoidTy();
  Type *type = isStore ? access.getOperand(0)->getType() : access.getType();
  if (!type->isVectorTy() && !type->isStructTy())
    return {0, isStore ? 0.5 : 1.0 / 3, isStore ? 1.0 : 5.0};
  double count = registers(type);
  // Some stores take several vectors.
  if (isStore && isa<CallInst>(access))
    count *= count_if(access.operands(), [&](const Use &operand) {
      return operand->getType() == type;
    });
  return {0, isStore ? count : count / 2, isStore ? 1.0 : 7.0};
}

double Machine::shuffleSteps(unsigned bits, ArrayRef<int> sources) const {
  SmallSet<size_t, 4> inputs;
  for (int source : sources)
    inputs.insert(source * bits / std::max(vectorUnit().fixedBits, 1U));
  return std::max<size_t>(inputs.size() - 1, 1);
}

// LLVM's tables price a shuffle by its kind, and miss most that are one
// instruction for each register.
Cost Machine::shufflePrice(const ShuffleVectorInst &shuffle) const {
  if (shuffle.getType()->isScalableTy() || shuffle.isZeroEltSplat())
    return vectorSteps(1, 3);
  unsigned bits = std::max(laneBits(&shuffle), 8U);
  int perRegister =
      static_cast<int>(std::max(vectorUnit().fixedBits / bits, 1U));
  int inputLanes = static_cast<int>(lanesIn(shuffle.getOperand(0)));
  int second = static_cast<int>(alignTo(inputLanes, perRegister));
  double steps = 0;
  for (ArrayRef<int> left = shuffle.getShuffleMask(); !left.empty();) {
    ArrayRef<int> part = left.take_front(perRegister);
    left = left.drop_front(part.size());
    SmallVector<int, 64> sources;
    for (int source : part)
      sources.push_back(source < inputLanes ? std::max(source, 0)
                                            : source - inputLanes + second);
    bool isCopy =
        sources[0] % perRegister == 0 &&
        equal(sources, seq<int>(sources[0], sources[0] + part.size()));

    steps += isCopy ? 0 : shuffleSteps(bits, sources);
  }
  // Fewer ports shuffle than add.
  return vectorSteps(1.25 * steps, steps > 0 ? 3 : 0);
}

/// Dividers are not fully pipelined, which LLVM's tables mostly ignore.
std::optional<Cost>
Machine::dividerPrice(const Instruction &instruction) const {
  Type *type = instruction.getType();
  bool isWide = laneBits(type) > 32;
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  if (call && call->getIntrinsicID() == Intrinsic::sqrt)
    return Cost{registers(type) * (isWide ? 8.5 : 4.5), 0,
                isWide ? 20.0 : 14.0};
  if (instruction.getOpcode() == Instruction::FDiv)
    return Cost{registers(type) * (isWide ? 4.5 : 3), 0, isWide ? 13.0 : 10.0};
  if (!instruction.isIntDivRem())
    return std::nullopt;
  auto *divisor = dyn_cast<Constant>(instruction.getOperand(1));
  if (!divisor) {
    double each = type->isScalableTy() ? (isWide ? 6 : 2.5) : (isWide ? 8 : 6);
    return Cost{each * lanes(type), 0, 12 + each * lanes(type)};
  }
  // A shift, or a multiplication and shifts; a remainder takes two more steps.
  unsigned opcode = instruction.getOpcode();
  bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  bool isRemainder = opcode == Instruction::SRem || opcode == Instruction::URem;
  auto *uniform = dyn_cast_or_null<ConstantInt>(
      type->isVectorTy() ? divisor->getSplatValue() : divisor);
  bool isShift = uniform && uniform->getValue().isPowerOf2();
  double steps = isShift ? (isSigned ? 4 : 1) : 4 + 2 * isRemainder;
  if (!type->isVectorTy())
    return scalarSteps(steps, steps + 2);
  if (!isShift && !type->isScalableTy() && laneBits(type) != 16)
    steps += isWide ? 3 * lanes(type) / registers(type) : 4;
  return vectorSteps(steps * registers(type), steps + 2);
}

std::optional<Cost> Machine::intrinsicPrice(const CallInst &call) const {
  Type *type = call.getType();
  switch (call.getIntrinsicID()) {
  case Intrinsic::not_intrinsic:
    return calls(type);
  case Intrinsic::acos:
  case Intrinsic::asin:
  case Intrinsic::atan:
  case Intrinsic::atan2:
  case Intrinsic::cos:
  case Intrinsic::cosh:
  case Intrinsic::exp:
  case Intrinsic::exp2:
  case Intrinsic::log:
  case Intrinsic::log10:
  case Intrinsic::log2:
  case Intrinsic::pow:
  case Intrinsic::powi:
  case Intrinsic::sin:
  case Intrinsic::sinh:
  case Intrinsic::tan:
  case Intrinsic::tanh:
    return calls(type);
  case Intrinsic::fma:
    return vectorSteps(registers(type), 4);
  case Intrinsic::fabs:
  case Intrinsic::copysign:
    return vectorSteps(registers(type));
  case Intrinsic::vscale:
  case Intrinsic::stepvector:
  case Intrinsic::vector_extract:
  case Intrinsic::vector_insert:
    return Cost();
  case Intrinsic::vector_interleave2:
  case Intrinsic::vector_deinterleave2:
  case Intrinsic::get_active_lane_mask:
    return vectorSteps(registers(type), 2);
  case Intrinsic::masked_gather:
    return laneByLane(type, /*isStore=*/false);
  case Intrinsic::masked_scatter:
    return laneByLane(call.getArgOperand(0)->getType(), /*isStore=*/true);
  case Intrinsic::vector_reduce_fadd:
  case Intrinsic::vector_reduce_fmul:
    if (call.hasAllowReassoc())
      return std::nullopt;
    return Cost{lanes(call.getArgOperand(1)->getType()) * 2 / 3, 0,
                lanes(call.getArgOperand(1)->getType()) * 2};
  default:
    break;
  }
  if (call.mayReadOrWriteMemory())
    return accessPrice(call);
  if (call.getCalledFunction()->isTargetIntrinsic())
    return type->isVectorTy() ? vectorSteps(1.25 * registers(type), 3)
                              : scalarSteps(2, 3);
  return std::nullopt;
}

/// Whether this is scalar arithmetic that ends up in an addressing mode, or
/// that moves out of the loop.
static bool onlyMakesAddresses(const Instruction &instruction) {
  auto *call = dyn_cast<CallInst>(&instruction);
  if (isa<GetElementPtrInst, IntToPtrInst, PtrToIntInst>(instruction) ||
      (call && call->isInlineAsm()))
    return true;
  return instruction.getType()->isIntegerTy() &&
         isa<BinaryOperator, SExtInst, ZExtInst>(instruction) &&
         all_of(instruction.users(), [](const User *user) {
           return !isa<ReturnInst>(user) &&
                  onlyMakesAddresses(*cast<Instruction>(user));
         });
}

static bool costsNothing(const Instruction &instruction) {
  if (auto *branch = dyn_cast<BranchInst>(&instruction))
    return branch->isUnconditional();
  // The first half of a splat.
  if (isa<InsertElementInst>(instruction) &&
      isa<PoisonValue>(instruction.getOperand(0)))
    return true;
  return isa<PHINode, FreezeInst, AllocaInst, ReturnInst, ExtractValueInst,
             InsertValueInst>(instruction) ||
         onlyMakesAddresses(instruction);
}

/// Whether this needs only constants and `fixed`, and so leaves any loop.
static bool isFixed(const Instruction &instruction,
                    const SmallPtrSetImpl<const Value *> &fixed) {
  return !isa<PHINode, AllocaInst>(instruction) &&
         !instruction.isTerminator() && !instruction.mayReadOrWriteMemory() &&
         all_of(instruction.operands(), [&](const Value *operand) {
           return isa<Constant>(operand) || fixed.contains(operand);
         });
}

static double latencyOf(const Instruction &instruction) {
  if (instruction.getOpcode() == Instruction::Mul)
    return 3;
  if (isa<SelectInst>(instruction) || !isa<FPMathOperator>(instruction))
    return isa<CastInst>(instruction) && instruction.getType()->isVectorTy()
               ? 3
               : 1;
  return isa<CallInst>(instruction) ? 4 : 3;
}

Cost Machine::price(const Instruction &instruction,
                    const TargetTransformInfo &info) const {
  if (costsNothing(instruction))
    return {};
  if (std::optional<Cost> cost = correctedPrice(instruction))
    return *cost;
  if (std::optional<Cost> cost = dividerPrice(instruction))
    return *cost;
  Type *type = instruction.getType();
  switch (instruction.getOpcode()) {
  case Instruction::Load:
  case Instruction::Store:
    return accessPrice(instruction);
  case Instruction::ShuffleVector:
    return shufflePrice(cast<ShuffleVectorInst>(instruction));
  case Instruction::Br:
    return scalarSteps(1, 0);
  // One instruction for each register on every target, whatever LLVM's tables
  // say.
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
  case Instruction::FCmp:
    return vectorSteps(registers(instruction.getOperand(0)->getType()), 3);
  case Instruction::FNeg:
    return vectorSteps(registers(type));
  case Instruction::Select:
    return type->isIntOrPtrTy() ? scalarSteps(1) : vectorSteps(registers(type));
  case Instruction::FRem:
    return calls(type);
  case Instruction::BitCast:
    if (Type *from = instruction.getOperand(0)->getType(); laneBits(from) == 1)
      return vectorSteps(1 + registers(from), 3);
    return {};
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
    if (isa<Constant>(instruction.getOperand(instruction.getNumOperands() - 1)))
      return vectorSteps(isa<InsertElementInst>(instruction) ? 1 : 1.5, 0.5);
    return {1, registers(instruction.getOperand(0)->getType()) + 0.5, 10};
  case Instruction::Call:
    if (std::optional<Cost> cost = intrinsicPrice(cast<CallInst>(instruction)))
      return *cost;
    break;
  default:
    break;
  }
  InstructionCost answer = info.getInstructionCost(
      &instruction, TargetTransformInfo::TCK_RecipThroughput);
  if (!answer.isValid())
    return impossible;
  auto steps = static_cast<double>(answer.getValue());
  Type *operand = instruction.getOperand(0)->getType();
  double each = steps / std::max(registers(type), registers(operand));
  double latency =
      steps == 0 ? 0 : latencyOf(instruction) + std::max(each - 1, 0.0);
  return type->isIntOrPtrTy() && operand->isIntOrPtrTy()
             ? scalarSteps(steps, latency)
             : vectorSteps(steps, latency);
}

Cost Machine::price(Function &function) const {
  TargetTransformInfo info = machine->getTargetTransformInfo(function);
  LoopInfo loops((DominatorTree(function)));
  BranchProbabilityInfo odds(function, loops);
  BlockFrequencyInfo frequencies(function, odds, loops);
  auto frequency = [&](const BasicBlock *block) {
    return static_cast<double>(frequencies.getBlockFreq(block).getFrequency()) /
           static_cast<double>(frequencies.getEntryFreq().getFrequency());
  };

  Cost total;
  DenseMap<const Value *, double> ready;
  SmallPtrSet<const Value *, 16> fixed;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    double runs = frequency(block);
    for (const Instruction &instruction : *block) {
      Cost cost = price(instruction, info);
      if (std::isfinite(cost.compute) && isFixed(instruction, fixed)) {
        fixed.insert(&instruction);
        continue;
      }
      total.compute += runs * cost.compute;
      total.memory += runs * cost.memory;
      double start = 0;
      for (const Value *operand : instruction.operands())
        start = std::max(start, ready.lookup(operand));
      ready[&instruction] = start + std::min(runs, 1.0) * cost.latency;
      total.latency = std::max(total.latency, ready[&instruction]);
    }
  }
  // A loop that counts with an i64 mask ends when the data says so.
  for (const Loop *loop : loops)
    if (loop->getHeader()->front().getType()->isIntegerTy(64))
      total.compute += mispredictCycles * frequency(loop->getExitBlock());
  return total;
}

} // namespace weft
