// Shuffles, addresses and control flow that every lowering is made of.
#include "backend/emit/LaneBuilder.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace weft {

Value *LaneBuilder::scaled(Type *vector, unsigned lanes) {
  return CreateElementCount(getInt64Ty(),
                            ElementCount::get(lanes, vector->isScalableTy()));
}

Value *LaneBuilder::splat(Type *vector, Value *scalar) {
  return CreateVectorSplat(cast<VectorType>(vector)->getElementCount(), scalar);
}

Value *LaneBuilder::reinterpret(Value *vector, unsigned bits) {
  unsigned lanes = totalBits(vector->getType()) / bits;
  return CreateBitCast(
      vector, VectorType::get(getIntNTy(bits), lanes, isScalable(vector)));
}

Value *LaneBuilder::slice(Value *vector, unsigned first, unsigned lanes) {
  if (lanes == lanesIn(vector))
    return vector;
  if (isScalable(vector))
    return CreateExtractVector(withLanes(vector->getType(), lanes), vector,
                               getInt64(first));
  return CreateShuffleVector(vector, createSequentialMask(first, lanes, 0));
}

Values LaneBuilder::split(Value *vector, unsigned lanes) {
  lanes = std::min(lanes, lanesIn(vector));
  Values pieces;
  for (unsigned first = 0; first < lanesIn(vector); first += lanes)
    pieces.push_back(slice(vector, first, lanes));
  return pieces;
}

Value *LaneBuilder::concat(ArrayRef<Value *> pieces) {
  if (pieces.size() == 1)
    return pieces[0];
  if (!isScalable(pieces[0]))
    return concatenateVectors(*this, pieces);
  unsigned lanes = lanesIn(pieces[0]);
  Type *type = withLanes(pieces[0]->getType(), lanes * pieces.size());
  Value *whole = PoisonValue::get(type);
  for (auto [index, piece] : enumerate(pieces))
    whole = CreateInsertVector(type, whole, piece, getInt64(index * lanes));
  return whole;
}

Value *LaneBuilder::pad(Value *vector, unsigned lanes) {
  unsigned present = lanesIn(vector);
  if (present >= lanes)
    return vector;
  Type *type = withLanes(vector->getType(), lanes);
  if (isScalable(vector))
    return CreateInsertVector(type, zero(type), vector, getInt64(0));
  return shuffle(vector, zero(vector->getType()), lanes,
                 [&](unsigned lane) { return std::min(lane, present); });
}

Value *LaneBuilder::shuffle(Value *a, Value *b, unsigned lanes,
                            function_ref<unsigned(unsigned)> source) {
  SmallVector<int, 64> sources;
  for (unsigned lane : seq(lanes))
    sources.push_back(static_cast<int>(source(lane)));
  return CreateShuffleVector(a, b, sources);
}

Value *LaneBuilder::shuffleBlocks(Value *a, Value *b, unsigned block,
                                  function_ref<unsigned(unsigned)> source) {
  unsigned lanes = lanesIn(a);
  return shuffle(a, b, lanes, [&](unsigned lane) {
    unsigned from = source(lane % block);
    return from / block * lanes + lane / block * block + from % block;
  });
}

std::pair<Value *, Value *> LaneBuilder::unzip(Value *a, Value *b,
                                               unsigned block) {
  if (isScalable(a)) {
    Value *both = concat({a, b});
    Value *pair = CreateIntrinsic(Intrinsic::vector_deinterleave2,
                                  {both->getType()}, {both});
    return {CreateExtractValue(pair, 0), CreateExtractValue(pair, 1)};
  }
  return {shuffleBlocks(a, b, block, [](unsigned l) { return 2 * l; }),
          shuffleBlocks(a, b, block, [](unsigned l) { return 2 * l + 1; })};
}

std::pair<Value *, Value *> LaneBuilder::zip(Value *a, Value *b,
                                             unsigned block) {
  if (isScalable(a) && a == b && isa<Constant>(a))
    return {a, b};
  if (isScalable(a)) {
    Value *both = CreateIntrinsic(withLanes(a->getType(), 2 * lanesIn(a)),
                                  Intrinsic::vector_interleave2, {a, b});
    Values halves = split(both, lanesIn(a));
    return {halves[0], halves[1]};
  }
  auto half = [&](unsigned first) {
    return shuffleBlocks(a, b, block, [&](unsigned lane) {
      return (first + lane) % 2 * block + (first + lane) / 2;
    });
  };
  return {half(0), half(block)};
}

// An odd number of members shares no factor with the block, so the elements of
// one member lie in different lanes: blends collect them, and one shuffle sorts
// them. An even number is halved first.
Values LaneBuilder::deinterleave(ArrayRef<Value *> registers, unsigned block) {
  unsigned count = registers.size();
  if (count == 1)
    return Values(registers);
  Values members;
  if (count % 2 == 0) {
    Values evens(count / 2), odds(count / 2);
    for (unsigned r : seq(count / 2))
      std::tie(evens[r], odds[r]) =
          unzip(registers[2 * r], registers[2 * r + 1], block);
    evens = deinterleave(evens, block);
    odds = deinterleave(odds, block);
    for (unsigned m : seq(count / 2))
      members.append({evens[m], odds[m]});
    return members;
  }
  for (unsigned m : seq(count)) {
    Value *mixed = registers[0];
    for (unsigned r : seq(1U, count))
      mixed = shuffleBlocks(mixed, registers[r], block, [&](unsigned lane) {
        return (r * block + lane) % count == m ? block + lane : lane;
      });
    members.push_back(shuffleBlocks(mixed, mixed, block, [&](unsigned lane) {
      return (lane * count + m) % block;
    }));
  }
  return members;
}

Values LaneBuilder::interleave(ArrayRef<Value *> members, unsigned block) {
  unsigned count = members.size();
  if (count == 1)
    return Values(members);
  Values registers;
  if (count % 2 == 0) {
    Values evens, odds;
    for (auto [m, member] : enumerate(members))
      (m % 2 ? odds : evens).push_back(member);
    evens = interleave(evens, block);
    odds = interleave(odds, block);
    for (unsigned r : seq(count / 2)) {
      auto [low, high] = zip(evens[r], odds[r], block);
      registers.append({low, high});
    }
    return registers;
  }
  Values placed;
  for (unsigned m : seq(count))
    placed.push_back(
        shuffleBlocks(members[m], members[m], block, [&](unsigned position) {
          while (position % count != m)
            position += block;
          return position / count;
        }));
  for (unsigned r : seq(count)) {
    Value *mixed = placed[0];
    for (unsigned m : seq(1U, count))
      mixed = shuffleBlocks(mixed, placed[m], block, [&](unsigned lane) {
        return (r * block + lane) % count == m ? block + lane : lane;
      });
    registers.push_back(mixed);
  }
  return registers;
}

Value *LaneBuilder::element(Type *type, Value *pointer, Value *index) {
  return CreateGEP(type->getScalarType(), pointer, index);
}

Value *LaneBuilder::element(Type *type, Value *pointer, int64_t index) {
  return element(type, pointer, getInt64(index));
}

LoadInst *LaneBuilder::loadWhole(Type *type, Value *pointer) {
  return CreateAlignedLoad(type, pointer, MaybeAlign(laneBytes(type)));
}

StoreInst *LaneBuilder::storeWhole(Value *value, Value *pointer) {
  return CreateAlignedStore(value, pointer,
                            MaybeAlign(laneBytes(value->getType())));
}

Value *LaneBuilder::constantTable(const Twine &name, ArrayRef<uint8_t> bytes) {
  Module &module = *GetInsertBlock()->getModule();
  if (GlobalVariable *table = module.getNamedGlobal(name.str()))
    return table;
  Constant *data = ConstantDataArray::get(getContext(), bytes);
  auto *table = new GlobalVariable(module, data->getType(), /*isConstant=*/true,
                                   GlobalValue::PrivateLinkage, data, name);
  table->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  table->setAlignment(Align(16));
  return table;
}

Value *LaneBuilder::stackSlot(uint64_t bytes, Align align) {
  BasicBlock &entry = GetInsertBlock()->getParent()->getEntryBlock();
  IRBuilder<> atEntry(&entry, entry.begin());
  AllocaInst *slot = atEntry.CreateAlloca(ArrayType::get(getInt8Ty(), bytes));
  slot->setAlignment(align);
  return slot;
}

// If LLVM saw that the slot is never read, it would branch around the stores.
Value *LaneBuilder::dummySlot(uint64_t bytes) { return hide(stackSlot(bytes)); }

Value *LaneBuilder::orDummy(Value *condition, Value *pointer, Value *dummy) {
  SelectInst *select = Insert(SelectInst::Create(condition, pointer, dummy));
  select->setMetadata(LLVMContext::MD_unpredictable,
                      MDBuilder(getContext()).createUnpredictable());
  return select;
}

Value *LaneBuilder::spill(Value *vector) {
  unsigned bytes = totalBits(vector->getType()) / 8;
  Value *slot = stackSlot(bytes, Align(std::min(bytes, 64U)));
  storeWhole(vector, slot);
  return slot;
}

// LLVM takes an access not to alias any object that is smaller than it, known
// pointer or not. So the empty assembly also counts as a read of all memory.
Value *LaneBuilder::opaque(Value *address) {
  return emptyAssembly(address, "=r,0", MemoryEffects::readOnly());
}

Value *LaneBuilder::emptyAssembly(Value *value, StringRef constraints,
                                  MemoryEffects effects) {
  auto *type = FunctionType::get(value->getType(), value->getType(), false);
  CallInst *call =
      CreateCall(InlineAsm::get(type, "", constraints, false), value);
  call->setMemoryEffects(effects);
  call->setDoesNotThrow();
  call->addFnAttr(Attribute::WillReturn);
  return call;
}

BasicBlock *LaneBuilder::newBlock() {
  BasicBlock *current = GetInsertBlock();
  return BasicBlock::Create(getContext(), "", current->getParent(),
                            current->getNextNode());
}

MDNode *LaneBuilder::odds(double probability) {
  constexpr unsigned total = 4096;
  auto taken = static_cast<unsigned>(probability * total);
  return MDBuilder(getContext()).createBranchWeights(taken, total - taken);
}

Value *LaneBuilder::branch(Value *condition, double probability, Code ifTrue,
                           Code ifFalse) {
  BasicBlock *join = newBlock(), *no = newBlock(), *yes = newBlock();
  CreateCondBr(condition, yes, no, odds(probability));
  auto side = [&](BasicBlock *block, Code code) {
    SetInsertPoint(block);
    Value *result = code();
    return std::pair(result, CreateBr(join)->getParent());
  };
  auto [yesValue, yesEnd] = side(yes, ifTrue);
  auto [noValue, noEnd] = side(no, ifFalse);
  SetInsertPoint(join);
  if (!yesValue)
    return nullptr;
  PHINode *result = CreatePHI(yesValue->getType(), 2);
  result->addIncoming(yesValue, yesEnd);
  result->addIncoming(noValue, noEnd);
  return result;
}

Values LaneBuilder::loop(ArrayRef<Value *> state, double expectedTrips,
                         function_ref<Value *(const Values &)> proceed,
                         function_ref<Values(const Values &)> step) {
  BasicBlock *exit = newBlock(), *body = newBlock(), *header = newBlock();
  BasicBlock *before = CreateBr(header)->getParent();
  SetInsertPoint(header);
  Values current;
  for (Value *start : state) {
    PHINode *phi = CreatePHI(start->getType(), 2);
    phi->addIncoming(start, before);
    current.push_back(phi);
  }
  CreateCondBr(proceed(current), body, exit,
               odds(expectedTrips / (expectedTrips + 1)));
  SetInsertPoint(body);
  Values next = step(current);
  for (auto [phi, value] : zip_equal(current, next))
    cast<PHINode>(phi)->addIncoming(value, GetInsertBlock());
  markFinished(CreateBr(header));
  SetInsertPoint(exit);
  return current;
}

void LaneBuilder::forEachBit(Value *bits,
                             function_ref<void(Value *, Value *)> body) {
  loop(
      {CreateZExt(bits, getInt64Ty()), getInt64(0)}, laneBits(bits) / 2.0,
      [&](const Values &state) { return CreateIsNotNull(state[0]); },
      [&](const Values &state) -> Values {
        Value *left = state[0], *rank = state[1];
        body(CreateBinaryIntrinsic(Intrinsic::cttz, left, getTrue()), rank);
        return {CreateAnd(left, CreateSub(left, getInt64(1))),
                CreateAdd(rank, getInt64(1))};
      });
}

bool isLanewise(const Instruction &instruction) {
  if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
    return isTriviallyVectorizable(call->getIntrinsicID());
  if (auto *conversion = dyn_cast<CastInst>(&instruction))
    return conversion->getSrcTy()->isVectorTy() &&
           conversion->getDestTy()->isVectorTy() &&
           lanesIn(conversion->getSrcTy()) == lanesIn(conversion);
  return isa<BinaryOperator, UnaryOperator, CmpInst, SelectInst, FreezeInst>(
      instruction);
}

void markFinished(Instruction *latch) {
  LLVMContext &context = latch->getContext();
  auto *one = ConstantInt::get(Type::getInt32Ty(context), 1);
  MDNode *id = MDNode::getDistinct(
      context,
      {nullptr,
       MDNode::get(context, {MDString::get(context, "llvm.loop.isvectorized"),
                             ConstantAsMetadata::get(one)}),
       MDNode::get(context,
                   MDString::get(context, "llvm.loop.unroll.disable"))});
  id->replaceOperandWith(0, id);
  latch->setMetadata(LLVMContext::MD_loop, id);
}

} // namespace weft
