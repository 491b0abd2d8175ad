// Operations that move values from lane to lane: shifts, repeats and scans.
#include "backend/emit/Emitter.h"

#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace weft {

Value *Emitter::shiftIn(Value *previous, Value *value) {
  unsigned lanes = registerLanes(value->getType());
  Value *before = slice(previous, lanesIn(previous) - lanes, lanes);
  Values pieces = split(value, lanes);
  for (Value *&piece : pieces)
    before = std::exchange(piece, CreateVectorSplice(before, piece, -1));
  return concat(pieces);
}

Value *Emitter::repeat(Value *value, unsigned times) {
  unsigned lanes = lanesIn(value);
  if (Value *length = prefixLength(value))
    return laneMask(withLanes(value->getType(), lanes * times),
                    CreateMul(length, getInt64(times)));
  if (!isScalable(value))
    return shuffle(value, value, lanes * times,
                   [&](unsigned lane) { return lane / times; });
  for (; times > 1; times /= 2)
    value = CreateIntrinsic(withLanes(value->getType(), 2 * lanesIn(value)),
                            Intrinsic::vector_interleave2, {value, value});
  return value;
}

Value *Emitter::slideUp(Value *, Value *, Value *) {
  llvm_unreachable("a target that has scalable vectors has slideUp");
}

Value *Emitter::combine(Intrinsic::ID kind, Value *lhs, Value *rhs) {
  unsigned opcode = getArithmeticReductionInstruction(kind);
  if (Instruction::isBinaryOp(opcode))
    return CreateBinOp(static_cast<Instruction::BinaryOps>(opcode), lhs, rhs);
  Intrinsic::ID id = kind == Intrinsic::vector_reduce_fmaximum
                         ? Intrinsic::maximum
                     : kind == Intrinsic::vector_reduce_fminimum
                         ? Intrinsic::minimum
                         : getMinMaxReductionIntrinsicOp(kind);
  return CreateBinaryIntrinsic(id, lhs, rhs);
}

/// The state of a scan is its values and, if it restarts, lanes that are not
/// zero where it has. `move(lanes, identity)` gives what comes before each
/// lane.
static Values scanStep(Emitter &builder, Intrinsic::ID kind,
                       const Values &state,
                       function_ref<Value *(unsigned, Value *)> move) {
  Type *type = state[0]->getType();
  Value *identity = builder.splat(
      type, getReductionIdentity(kind, type->getScalarType(), {}));
  Value *combined = builder.combine(kind, move(0, identity), state[0]);
  if (state.size() == 1)
    return {combined};
  return {
      builder.CreateSelect(builder.CreateIsNeg(state[1]), state[0], combined),
      builder.CreateOr(state[1], move(1, zero(state[1]->getType())))};
}

Values Emitter::scanRegister(Intrinsic::ID kind, Values state) {
  Type *type = state[0]->getType();
  unsigned lanes = lanesIn(type), block = blockLanes(type);
  if (type->isScalableTy()) {
    auto slide = [&](const Values &from, Value *distance) {
      return scanStep(*this, kind, from, [&](unsigned part, Value *fill) {
        return slideUp(fill, from[part], distance);
      });
    };
    // A step as long as the vector, or longer, changes nothing.
    unsigned usual = lanes * typicalVscale;
    for (unsigned distance = 1; distance < usual; distance *= 2)
      state = slide(state, getInt64(distance));
    state.push_back(getInt64(usual));
    state = loop(
        state, 0.1,
        [&](const Values &now) {
          return CreateICmpULT(now.back(), laneCount(type));
        },
        [&](const Values &now) {
          Values next = slide(Values(ArrayRef(now).drop_back()), now.back());
          next.push_back(CreateShl(now.back(), 1));
          return next;
        });
    state.pop_back();
    return state;
  }
  // Lanes slide within a block. Then the upper half of each run of blocks takes
  // the last lane of the lower half.
  for (unsigned distance = 1; distance < lanes; distance *= 2)
    state = scanStep(*this, kind, state, [&](unsigned part, Value *fill) {
      return shuffle(state[part], fill, lanes, [&](unsigned lane) {
        if (distance >= block)
          return lane & distance ? lane / distance * distance - 1
                                 : lanes + lane;
        return lane % block >= distance ? lane - distance
                                        : lanes + lane + block - distance;
      });
    });
  return state;
}

Value *Emitter::scan(Intrinsic::ID kind, Value *value, Value *restart) {
  Type *type = value->getType();
  if (laneBits(type) == 1)
    return CreateIsNeg(CreateShl(
        scan(kind, CreateSExt(value, integerLanes(type, 8)), restart), 7));
  unsigned lanes = registerLanes(type);
  if (restart)
    restart = CreateSExt(restart, integerLanes(type, laneBits(type)));
  Values pieces;
  for (unsigned first = 0; first < lanesIn(type); first += lanes) {
    Values state = {slice(value, first, lanes)};
    if (restart)
      state.push_back(slice(restart, first, lanes));
    state = scanRegister(kind, state);
    if (first > 0) {
      Value *before = pieces.back();
      Value *last = CreateSub(laneCount(before->getType()), getInt64(1));
      Value *carry =
          type->isScalableTy()
              ? splat(before->getType(), CreateExtractElement(before, last))
              : shuffle(before, before, lanes,
                        [&](unsigned) { return lanes - 1; });
      state = scanStep(*this, kind, state, [&](unsigned part, Value *fill) {
        return part == 0 ? carry : fill;
      });
    }
    pieces.push_back(state[0]);
  }
  return concat(pieces);
}

} // namespace weft
