// Masks, tables and compression for x86, and the order of its last rewrites.
#include "backend/targets/X86Emitter.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace weft {

Intrinsic::ID X86Emitter::named(const Twine &name) {
  return Intrinsic::lookupIntrinsicID(("llvm.x86." + name).str());
}

Intrinsic::ID X86Emitter::widened(StringRef set, const Twine &name,
                                  Value *operand) {
  unsigned bits = totalBits(operand->getType());
  if (bits == 512)
    return named("avx512." + name + ".512");
  return bits == 256 ? named("avx2." + name)
                     : named(set + "." + name + (set == "ssse3" ? ".128" : ""));
}

Value *X86Emitter::firstLanes(VectorType *mask, Value *count) {
  if (!has.avx512)
    return Emitter::firstLanes(mask, count);
  unsigned lanes = std::min(lanesIn(mask), 64U);
  Values pieces;
  count = CreateBinaryIntrinsic(Intrinsic::smax, count, getInt64(0));
  for (unsigned first = 0; first < lanesIn(mask); first += lanes) {
    Value *own = CreateBinaryIntrinsic(Intrinsic::umin, count, getInt64(lanes));
    Value *bits =
        CreateIntrinsic(Intrinsic::x86_bmi_bzhi_64, {getInt64(-1), own});
    pieces.push_back(CreateBitCast(CreateTrunc(bits, getIntNTy(lanes)),
                                   withLanes(mask, lanes)));
    count = CreateSub(count, own);
  }
  return concat(pieces);
}

// Before AVX-512, a prefix is a window on a run of ones and a run of zeros.
Value *X86Emitter::compareSteps(Type *vector, unsigned bits, Value *count) {
  constexpr unsigned run = 128;
  Type *type = integerLanes(vector, std::clamp(bits, 8U, 64U));
  if (has.avx512 || totalBits(type) > 8 * run)
    return Emitter::compareSteps(vector, bits, count);
  std::vector<uint8_t> bytes(run, 0xff);
  bytes.resize(size_t{2} * run);
  Value *middle =
      element(getInt8Ty(), constantTable("weft.prefixes", bytes), run);
  return CreateIsNeg(loadWhole(
      type, element(type, middle, CreateNeg(clampCount(vector, count)))));
}

Value *X86Emitter::compress(Value *value, Value *mask) {
  return has.avx512
             ? moveActive(Intrinsic::x86_avx512_mask_compress, value, mask)
             : Emitter::compress(value, mask);
}

Value *X86Emitter::expand(Value *value, Value *mask) {
  return has.avx512 ? moveActive(Intrinsic::x86_avx512_mask_expand, value, mask)
                    : Emitter::expand(value, mask);
}

unsigned X86Emitter::tableLanes(Type *vector) const {
  unsigned bits = laneBits(vector);
  if (permutesFreely(bits))
    return 2 * has.bits / bits;
  if (bits == 32 && has.avx2 && has.bits >= 256)
    return 8;
  return bits == 8 && has.ssse3 ? 16 : 0;
}

Value *X86Emitter::permute(Value *table, Value *indices) {
  unsigned bits = laneBits(indices), lanes = lanesIn(indices);
  unsigned tableBits = totalBits(table->getType());
  if (bits == 8 && tableBits <= 128) {
    Value *wide = pad(indices, 16);
    Value *copies = shuffle(table, table, lanesIn(wide), [&](unsigned lane) {
      return lane % lanesIn(table);
    });
    return slice(
        CreateIntrinsic(widened("ssse3", "pshuf.b", wide), {copies, wide}), 0,
        lanes);
  }
  unsigned width = std::max(
      {totalBits(indices->getType()), std::min(tableBits, has.bits), 256U});
  indices = pad(indices, width / bits);
  Values halves = split(pad(table, width / bits), width / bits);
  constexpr const char *ofOne[] = {"qi", "hi", "si", "di"};
  constexpr const char *ofTwo[] = {"qi", "hi", "d", "q"};
  unsigned size = Log2_32(bits / 8);
  Value *result =
      halves.size() == 2
          ? CreateIntrinsic(named(Twine("avx512.vpermi2var.") + ofTwo[size] +
                                  "." + Twine(width)),
                            {halves[0], indices, halves[1]})
          : CreateIntrinsic(bits == 32 && width == 256
                                ? Intrinsic::x86_avx2_permd
                                : named(Twine("avx512.permvar.") + ofOne[size] +
                                        "." + Twine(width)),
                            {halves[0], indices});
  return slice(result, 0, lanes);
}

unsigned X86Emitter::compressLanes(Type *vector) const {
  if (!has.avx512)
    return Emitter::compressLanes(vector);
  return std::min(registerLanes(vector), has.bits / (has.vbmi2 ? 8 : 32));
}

// These work between registers: their forms with memory are microcoded on Zen.
// A compress merges into its input, since Zen has a false dependence if it
// zeroes.
Value *X86Emitter::moveActive(Intrinsic::ID id, Value *value, Value *mask) {
  Type *type = value->getType();
  Value *wide = value;
  if (laneBits(type) < 32 && !has.vbmi2)
    wide =
        CreateZExt(reinterpret(value, laneBits(type)), integerLanes(type, 32));
  wide = pad(wide, 128 / laneBits(wide));
  Value *others =
      id == Intrinsic::x86_avx512_mask_compress ? wide : zero(wide->getType());
  Value *moved = CreateIntrinsic(wide->getType(), id,
                                 {wide, others, pad(mask, lanesIn(wide))});
  return CreateTruncOrBitCast(slice(moved, 0, lanesIn(type)), type);
}

Value *X86Emitter::defer(Type *result, ArrayRef<Value *> operands,
                         Deferred lowering) {
  auto types = map_to_vector(operands, [](Value *v) { return v->getType(); });
  Function *standIn = Function::Create(FunctionType::get(result, types, false),
                                       GlobalValue::ExternalLinkage, "",
                                       GetInsertBlock()->getModule());
  standIn->setDoesNotAccessMemory();
  standIn->setDoesNotThrow();
  standIn->setWillReturn();
  deferred[standIn] = std::move(lowering);
  return CreateCall(standIn, operands);
}

const X86Emitter::Deferred *X86Emitter::asDeferred(Value *value) const {
  auto *call = dyn_cast<CallInst>(value);
  auto found = deferred.find(call ? call->getCalledFunction() : nullptr);
  return found == deferred.end() ? nullptr : &found->second;
}

Value *X86Emitter::lowerDeferred(Instruction &call, bool inBlocks) {
  const Deferred *lowering = asDeferred(&call);
  return lowering ? (*lowering)(Values(cast<CallInst>(call).args()), inBlocks)
                  : nullptr;
}

/// LLVM takes a load from within an earlier one out of that, as one long
/// integer. So where widths are mixed, no load spans registers.
Value *X86Emitter::loadRegisters(Instruction &instruction) {
  auto *load = dyn_cast<LoadInst>(&instruction);
  Type *type = instruction.getType();
  auto isShorter = [&](const Instruction &other) {
    return isa<LoadInst>(other) && other.getType()->isVectorTy() &&
           totalBits(other.getType()) < totalBits(type);
  };
  if (!load || !type->isVectorTy() || totalBits(type) <= has.bits ||
      laneBits(type) < 8 || !isPowerOf2_32(lanesIn(type)) ||
      none_of(*load->getParent(), isShorter))
    return nullptr;
  unsigned lanes = registerLanes(type);
  Values pieces;
  for (unsigned first = 0; first < lanesIn(type); first += lanes) {
    LoadInst *piece = CreateAlignedLoad(
        withLanes(type, lanes), element(type, load->getPointerOperand(), first),
        commonAlignment(load->getAlign(), has.bits / 8));
    piece->copyMetadata(*load);
    pieces.push_back(piece);
  }
  return concat(pieces);
}

void X86Emitter::legalize(Function &function) {
  auto each = [&](Value *(X86Emitter::*rewrite)(Instruction &)) {
    replaceEach(function,
                [&](Instruction &old) { return (this->*rewrite)(old); });
  };
  each(&X86Emitter::pairProducts);
  each(&X86Emitter::extendInPlace);
  for (Instruction &instruction : instructions(function))
    pairs.erase(&instruction);
  each(&X86Emitter::shiftByMultiplying);
  each(&X86Emitter::roundToInteger);
  Emitter::legalize(function);
  for (unsigned bits : {16, 32})
    keepInBlocks(function, bits);
  replaceEach(function,
              [&](Instruction &call) { return lowerDeferred(call, false); });
  each(&X86Emitter::truncateRegisters);
  eraseDeadCode(function);
  each(&X86Emitter::loadRegisters);
  eraseDeadCode(function);
  // Those of the module's later functions are still called.
  for (Function *standIn : to_vector(make_first_range(deferred)))
    if (standIn->use_empty()) {
      deferred.erase(standIn);
      standIn->eraseFromParent();
    }
}

} // namespace weft
