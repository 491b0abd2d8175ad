// Repairs the vector instructions that upstream's conversions produce.
#include "backend/emit/Emitter.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace weft {

// The quotient of two integers of under 24 (or 53) bits is never so near the
// next integer that it rounds to it.
Value *Emitter::divideAsFloats(BinaryOperator &division) {
  unsigned opcode = division.getOpcode();
  bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  Type *type = division.getType(), *words = integerLanes(type, 32);
  bool isNarrow = laneBits(type) <= 16;
  Type *real = type->getWithNewType(isNarrow ? getFloatTy() : getDoubleTy());
  auto toReal = [&](Value *value) {
    value = CreateIntCast(value, words, isSigned);
    return isSigned || isNarrow ? CreateSIToFP(value, real)
                                : CreateUIToFP(value, real);
  };
  Value *lhs = division.getOperand(0), *rhs = division.getOperand(1);
  Value *dividend = toReal(lhs);
  Value *exact = CreateFDiv(dividend, toReal(rhs));
  Value *quotient = isSigned || isNarrow ? CreateFPToSI(exact, words)
                                         : CreateFPToUI(exact, words);
  quotient = CreateTrunc(CreateFreeze(quotient), type);
  if (opcode == Instruction::SDiv || opcode == Instruction::UDiv)
    return quotient;
  return CreateSub(lhs, CreateMul(quotient, rhs));
}

/// No scalable instruction set has a product of lanes, so this is a loop.
Value *Emitter::multiplyLanes(CallInst &reduction) {
  Intrinsic::ID kind = reduction.getIntrinsicID();
  Value *vector = reduction.getArgOperand(reduction.arg_size() - 1);
  Value *start = kind == Intrinsic::vector_reduce_fmul
                     ? reduction.getArgOperand(0)
                     : integer(&reduction, 1);
  BasicBlock *before = reduction.getParent();
  BasicBlock *after = before->splitBasicBlock(&reduction);
  before->getTerminator()->eraseFromParent();
  SetInsertPoint(before);
  Values state = loop(
      {start, getInt64(0)}, 2 * lanesIn(vector),
      [&](const Values &now) {
        return CreateICmpULT(now[1], laneCount(vector->getType()));
      },
      [&](const Values &now) -> Values {
        return {combine(kind, now[0], CreateExtractElement(vector, now[1])),
                CreateAdd(now[1], getInt64(1))};
      });
  CreateBr(after);
  return state[0];
}

static bool assumesFinite(const Value *value) {
  auto *real = dyn_cast<FPMathOperator>(value);
  return real && (real->hasNoNaNs() || real->hasNoInfs());
}

/// Whether a NaN or infinity that fast math rules out could get from here to a
/// mask or a branch, as in `d != 0 && x / d > 1`.
static bool leavesFastMath(const Instruction &instruction) {
  return assumesFinite(&instruction) &&
         (isa<FCmpInst>(instruction) ||
          any_of(instruction.users(), [](const User *user) {
            return isa<BitCastInst, FCmpInst, BinaryOperator>(user) &&
                   !assumesFinite(user);
          }));
}

/// Whether this is poison for some value of an inactive lane, or when
/// speculated.
static bool mayBePoison(const Instruction &instruction) {
  if (isa<ExtractElementInst>(instruction))
    return !isa<Constant>(instruction.getOperand(1));
  return isa<FPToSIInst, FPToUIInst>(instruction) ||
         leavesFastMath(instruction) ||
         (instruction.isShift() && !isa<Constant>(instruction.getOperand(1)));
}

static bool isScalableProduct(const Instruction &instruction) {
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return call &&
         is_contained(
             {Intrinsic::vector_reduce_mul, Intrinsic::vector_reduce_fmul},
             call->getIntrinsicID()) &&
         isScalable(call->getArgOperand(call->arg_size() - 1));
}

/// Selects or extends register by register, with masks made for each.
Value *Emitter::applyMaskInPieces(Instruction &user) {
  Type *type = user.getType();
  unsigned lanes = registerLanes(type);
  VectorType *piece = withLanes(type, lanes);
  Values pieces = splitMask(user.getOperand(0), type, piece);
  for (auto [index, mask] : enumerate(pieces)) {
    auto operand = [&](unsigned number) {
      return slice(user.getOperand(number), index * lanes, lanes);
    };
    if (isa<CastInst>(user)) {
      mask = CreateIntCast(mask, piece, isa<SExtInst>(user));
      continue;
    }
    Value *ifSet = operand(1);
    mask = CreateSelectFMF(mask, ifSet, operand(2),
                           isa<FPMathOperator>(user) ? FMFSource(&user)
                                                     : FMFSource());
  }
  return concat(pieces);
}

/// Whether LLVM would pack a mask of many registers into one, and unpack it
/// here. Fixed-width pieces it would only join again.
bool Emitter::unpacksMask(const Instruction &user) const {
  Type *type = user.getType();
  if (!isa<SelectInst, SExtInst, ZExtInst>(user) || !type->isScalableTy())
    return false;
  Value *mask = user.getOperand(0);
  return mask->getType() == integerLanes(type, 1) && laneBits(type) > 1 &&
         isa<BinaryOperator, CmpInst>(mask) &&
         registerLanes(type) < lanesIn(type);
}

void Emitter::eraseDeadCode(Function &function) {
  SmallVector<WeakTrackingVH> all;
  for (Instruction &instruction : instructions(function))
    all.emplace_back(&instruction);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(all);
}

void Emitter::replaceEach(Function &function,
                          function_ref<Value *(Instruction &)> rewrite) {
  for (Instruction *old :
       to_vector(make_pointer_range(instructions(function)))) {
    SetInsertPoint(old);
    if (Value *better = rewrite(*old))
      old->replaceAllUsesWith(better);
  }
}

void Emitter::legalize(Function &function) {
  replaceEach(function, [&](Instruction &old) -> Value * {
    Type *type = old.getType();
    if (mayBePoison(old))
      return CreateFreeze(Insert(old.clone()));
    if (old.isIntDivRem() && type->isVectorTy() && laneBits(type) <= 32 &&
        !hasDivide(type) && !isa<Constant>(old.getOperand(1)))
      return divideAsFloats(cast<BinaryOperator>(old));
    if (unpacksMask(old))
      return applyMaskInPieces(old);
    return isScalableProduct(old) ? multiplyLanes(cast<CallInst>(old))
                                  : nullptr;
  });
  eraseDeadCode(function);
}

} // namespace weft
