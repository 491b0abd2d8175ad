// Lowerings for SSE2, AVX2 and AVX-512.
#include "backend/targets/X86Emitter.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace weft {
namespace {

class X86Emitter final : public Emitter {
public:
  X86Emitter(LLVMContext &context, const X86Features &features)
      : Emitter(context, features.bits, 0), has(features) {}

  Values loadGroup(const Group &group) override;
  void storeGroup(const Group &group, ArrayRef<Value *> members) override;
  Value *idiom(Idiom kind, bool isSigned, Value *lhs, Value *rhs) override;
  void legalize(Function &function) override;

private:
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

  Value *firstLanes(VectorType *mask, Value *count) override;
  Values separate(ArrayRef<Value *> registers, unsigned block) override;
  Value *pin(Value *vector) override;
  Value *permute(Value *table, Value *indices) override;
  Value *compress(Value *value, Value *mask) override {
    return has.avx512
               ? moveActive(Intrinsic::x86_avx512_mask_compress, value, mask)
               : Emitter::compress(value, mask);
  }
  Value *expand(Value *value, Value *mask) override {
    return has.avx512
               ? moveActive(Intrinsic::x86_avx512_mask_expand, value, mask)
               : Emitter::expand(value, mask);
  }
  Value *dotStep(Value *sum, Factor lhs, Factor rhs) override;
  Value *sumAbsDiffStep(Value *sum, Value *lhs, Value *rhs) override;

  bool permutesFreely(unsigned bits) const {
    return has.avx512 && (bits > 8 || has.vbmi);
  }
  Value *moveActive(Intrinsic::ID id, Value *value, Value *mask);
  Value *multiplyPairs(Value *lhs, Value *rhs);
  Value *multiplyQuads(Value *sum, Value *unsignedBytes, Value *signedBytes);

  std::optional<Group> inPairs(const Group &group);
  Value *extendInPlace(CastInst &extension);
  Value *spreadMember(const Group &group, unsigned member, unsigned bits);
  Value *truncateRegisters(TruncInst &truncation);

  const X86Features has;
  /// For a loaded member, the same and its neighbour as lanes of twice the
  /// width, and how far up in those it lies.
  DenseMap<Value *, std::pair<Value *, unsigned>> pairs;
};

} // namespace

static Intrinsic::ID named(const Twine &name) {
  return Intrinsic::lookupIntrinsicID(("llvm.x86." + name).str());
}

/// An SSE instruction at the width of `operand`.
static Intrinsic::ID widened(StringRef set, const Twine &name, Value *operand) {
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

/// The group with every two members as one, if they are narrow integers.
std::optional<Group> X86Emitter::inPairs(const Group &group) {
  if (!group.type->isIntOrIntVectorTy() || laneBits(group.type) > 16 ||
      group.members % 2 != 0 ||
      group.factor() != static_cast<int>(group.members) ||
      (group.mask && !has.avx512))
    return std::nullopt;
  return Group{group.address, group.stride,
               integerLanes(group.type, 2 * laneBits(group.type)),
               group.members / 2, group.mask};
}

// Members that are only extended need fewer shuffles, or none, as parts of
// wider lanes. Their users are not known yet, so both forms are loaded, and one
// dies.
Values X86Emitter::loadGroup(const Group &group) {
  Values members = Emitter::loadGroup(group);
  if (std::optional<Group> paired = inPairs(group)) {
    Values wide = loadGroup(*paired);
    for (auto [index, member] : enumerate(members))
      pairs[member] = {wide[index / 2], index % 2 * laneBits(member)};
  } else if (group.members == 3 && group.factor() == 3 && !group.mask &&
             has.bits == 512 && group.type->isIntOrIntVectorTy() &&
             permutesFreely(laneBits(group.type))) {
    for (auto [index, member] : enumerate(members))
      for (Value *narrow = member;
           laneBits(narrow) < 32 &&
           2 * totalBits(narrow->getType()) >= has.bits;) {
        Value *wide = spreadMember(group, index, 2 * laneBits(narrow));
        pairs[std::exchange(narrow, wide)] = {wide, 0};
      }
  }
  return members;
}

/// One member in the low part of lanes of `bits`, by one shuffle a register.
Value *X86Emitter::spreadMember(const Group &group, unsigned member,
                                unsigned bits) {
  unsigned ratio = bits / laneBits(group.type), records = has.bits / bits;
  unsigned lanes = ratio * records, factor = group.factor();
  Values pieces;
  for (unsigned first = 0; first < lanesIn(group.type); first += records) {
    // Two registers cover the records, and overlap if those are short.
    unsigned size = std::min(lanes, 2 * records),
             overlap = 2 * size - factor * records;
    auto part = [&](unsigned offset) {
      return loadWhole(
          withLanes(group.type, size),
          element(group.type, group.address, first * factor + offset));
    };
    Value *low = part(0), *high = part(size - overlap);
    pieces.push_back(
        reinterpret(shuffle(low, high, lanes,
                            [&](unsigned lane) {
                              unsigned source = lane / ratio * factor + member;
                              return source < size ? source : source + overlap;
                            }),
                    bits));
  }
  return concat(pieces);
}

/// Null unless `extension` is of a member that was also loaded in pairs.
Value *X86Emitter::extendInPlace(CastInst &extension) {
  Value *wide = extension.getOperand(0);
  unsigned bits = laneBits(wide), position = 0;
  while (pairs.contains(wide) && laneBits(wide) < laneBits(&extension)) {
    auto [pair, offset] = pairs.lookup(wide);
    wide = pair;
    position += offset;
  }
  unsigned spare = laneBits(wide) - bits;
  if (spare == 0)
    return nullptr;
  SetInsertPoint(&extension);
  bool isSigned = isa<SExtInst>(extension);
  wide = isSigned ? CreateAShr(CreateShl(wide, spare - position), spare)
                  : CreateAnd(CreateLShr(wide, position), maxUIntN(bits));
  return CreateIntCast(wide, extension.getType(), isSigned);
}

/// The operand of a clamp to the range of `bits`, and whether that is signed.
static std::optional<std::pair<Value *, bool>> asSaturation(Value *value,
                                                            unsigned bits) {
  using namespace PatternMatch;
  Value *inner = nullptr;
  const APInt *least = nullptr, *most = nullptr;
  if ((match(value, m_UMin(m_SMax(m_Value(inner),
                                  m_CombineAnd(m_Zero(), m_APInt(least))),
                           m_APInt(most))) ||
       match(value,
             m_SMin(m_SMax(m_Value(inner), m_APInt(least)), m_APInt(most))) ||
       match(value,
             m_SMax(m_SMin(m_Value(inner), m_APInt(most)), m_APInt(least)))) &&
      (least->isZero() || least->getSExtValue() == minIntN(bits)) &&
      *most - *least == maxUIntN(bits))
    return std::pair(inner, !least->isZero());
  return std::nullopt;
}

// LLVM narrows each 512-bit register by itself, and joins the halves. A pack or
// a shuffle takes two at once. Null if that does not apply.
Value *X86Emitter::truncateRegisters(TruncInst &truncation) {
  Value *source = truncation.getOperand(0);
  unsigned bits = laneBits(&truncation);
  if (has.bits != 512 || bits < 8 || !source->getType()->isVectorTy() ||
      totalBits(truncation.getType()) < has.bits)
    return nullptr;
  auto saturation =
      laneBits(source) <= 32 ? asSaturation(source, bits) : std::nullopt;
  if (!saturation && !permutesFreely(bits))
    return nullptr;
  SetInsertPoint(&truncation);
  Values pieces = split(saturation ? saturation->first : source,
                        has.bits / laneBits(source));
  for (unsigned from = laneBits(source); from > bits; from /= 2) {
    Values halved;
    for (size_t index = 0; index < pieces.size(); index += 2) {
      Value *low = pieces[index], *high = pieces[index + 1];
      bool isSigned = from / 2 > bits || (saturation && saturation->second);
      halved.push_back(
          saturation
              ? CreateIntrinsic(widened("sse2",
                                        Twine(isSigned ? "packss" : "packus") +
                                            (from == 32 ? "dw" : "wb"),
                                        low),
                                {low, high})
              : shuffle(reinterpret(low, from / 2), reinterpret(high, from / 2),
                        2 * lanesIn(low),
                        [](unsigned lane) { return 2 * lane; }));
    }
    pieces = halved;
  }
  // Packs work within 128 bits, so runs of lanes must be put in order.
  if (unsigned ratio = laneBits(source) / bits; saturation)
    for (Value *&piece : pieces) {
      Value *runs = reinterpret(piece, 128 / ratio);
      piece = reinterpret(
          shuffle(runs, runs, 4 * ratio,
                  [&](unsigned lane) { return lane % 4 * ratio + lane / 4; }),
          bits);
    }
  return concat(pieces);
}

void X86Emitter::legalize(Function &function) {
  for (Instruction &instruction : instructions(function))
    if (isa<SExtInst, ZExtInst>(instruction))
      if (Value *cheaper = extendInPlace(cast<CastInst>(instruction)))
        instruction.replaceAllUsesWith(cheaper);
  for (Instruction &instruction : instructions(function))
    if (auto *truncation = dyn_cast<TruncInst>(&instruction))
      if (Value *cheaper = truncateRegisters(*truncation))
        instruction.replaceAllUsesWith(cheaper);
  for (Instruction &instruction : instructions(function))
    pairs.erase(&instruction);
  Emitter::legalize(function);
}

// Members that come from wider lanes are joined there by a shift.
void X86Emitter::storeGroup(const Group &group, ArrayRef<Value *> members) {
  std::optional<Group> paired = inPairs(group);
  auto isWide = [](Value *member) { return isa<TruncInst, Constant>(member); };
  if (!paired ||
      2 * static_cast<size_t>(count_if(members, isWide)) <= members.size())
    return Emitter::storeGroup(group, members);
  unsigned bits = laneBits(group.type);
  // Pairs of bytes that came from 32 bits stay there, to be paired again.
  bool staysWide = bits == 8 && members.size() % 4 == 0 &&
                   none_of(members, [](Value *member) {
                     return isa<TruncInst>(member) &&
                            laneBits(cast<TruncInst>(member)->getSrcTy()) < 32;
                   });
  Type *type = staysWide ? integerLanes(group.type, 32) : paired->type;
  auto widen = [&](Value *member) {
    auto *narrowed = dyn_cast<TruncInst>(member);
    return CreateZExtOrTrunc(narrowed ? narrowed->getOperand(0) : member, type);
  };
  Values joined;
  for (size_t index = 0; index < members.size(); index += 2) {
    Value *low = CreateAnd(widen(members[index]), maxUIntN(bits));
    joined.push_back(
        CreateTrunc(CreateOr(low, CreateShl(widen(members[index + 1]), bits)),
                    paired->type));
  }
  storeGroup(*paired, joined);
}

Value *X86Emitter::pin(Value *vector) {
  Type *type = vector->getType();
  if (totalBits(type) < 128)
    return vector;
  return emptyAssembly(vector, has.avx512 ? "=v,0" : "=x,0",
                       MemoryEffects::none());
}

// Taking every other narrow lane of two registers is three instructions. So one
// pshufb first brings each member's lanes together, and they move as wide ones.
Values X86Emitter::separate(ArrayRef<Value *> registers, unsigned block) {
  Type *type = registers[0]->getType();
  unsigned count = registers.size(), bits = laneBits(type);
  if (!has.ssse3 || bits >= 32 || permutesFreely(bits) || block * bits != 128 ||
      (count != 2 && count != 4))
    return deinterleave(registers, block);
  unsigned run = block / count;
  Values wide;
  for (Value *value : registers)
    wide.push_back(reinterpret(pin(shuffleBlocks(value, value, block,
                                                 [&](unsigned lane) {
                                                   return lane % run * count +
                                                          lane / run;
                                                 })),
                               run * bits));
  Values members = interleave(wide, count);
  for (Value *&member : members)
    member = CreateBitCast(member, type);
  return members;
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

Value *X86Emitter::multiplyPairs(Value *lhs, Value *rhs) {
  StringRef name = totalBits(lhs->getType()) == 512 ? "pmaddw.d" : "pmadd.wd";
  return callPadded(widened("sse2", name, lhs), 32, {lhs, rhs});
}

Value *X86Emitter::multiplyQuads(Value *sum, Value *unsignedBytes,
                                 Value *signedBytes) {
  unsigned bits = std::max(totalBits(sum->getType()), 128U);
  return callPadded(
      named("avx512.vpdpbusd." + Twine(bits)), 32,
      {sum, reinterpret(unsignedBytes, 32), reinterpret(signedBytes, 32)});
}

// Flipping a factor's top bit changes its signedness, and the product by a
// multiple of the other factor, which a second product takes back.
Value *X86Emitter::dotStep(Value *sum, Factor lhs, Factor rhs) {
  if (lhs.isSigned)
    std::swap(lhs, rhs);
  unsigned bits = laneBits(lhs.value);
  Value *a = lhs.value, *b = rhs.value, *top = integer(a, 1U << (bits - 1));
  if (bits == 16 && rhs.isSigned) {
    if (lhs.isSigned)
      return CreateAdd(sum, multiplyPairs(a, b));
    sum = CreateAdd(sum, multiplyPairs(CreateXor(a, top), b));
    return CreateSub(sum, multiplyPairs(top, b));
  }
  if (bits == 16 || !has.vnni)
    return Emitter::dotStep(sum, lhs, rhs);
  if (lhs.isSigned != rhs.isSigned)
    return multiplyQuads(sum, a, b);
  Value *none = zero(sum->getType());
  Value *excess =
      lhs.isSigned ? multiplyQuads(none, top, b) : multiplyQuads(none, a, top);
  (lhs.isSigned ? a : b) = CreateXor(lhs.isSigned ? a : b, top);
  return multiplyQuads(CreateSub(sum, excess), a, b);
}

Value *X86Emitter::sumAbsDiffStep(Value *sum, Value *lhs, Value *rhs) {
  Value *totals = callPadded(widened("sse2", "psad.bw", lhs), 64, {lhs, rhs});
  return CreateAdd(sum, slice(reinterpret(totals, 32), 0, lanesIn(sum)));
}

Value *X86Emitter::idiom(Idiom kind, bool isSigned, Value *lhs, Value *rhs) {
  unsigned bits = laneBits(lhs);
  StringRef name;
  if (kind == Idiom::Average && !isSigned && bits <= 16)
    name = bits == 8 ? "pavg.b" : "pavg.w";
  if (kind == Idiom::MulHigh && bits == 16)
    name = isSigned ? "pmulh.w" : "pmulhu.w";
  bool rounds = kind == Idiom::MulRound && has.ssse3;
  if (rounds)
    name = "pmul.hr.sw";
  if (name.empty() || !lhs->getType()->isVectorTy())
    return Emitter::idiom(kind, isSigned, lhs, rhs);
  return perRegister({lhs, rhs}, [&](const Values &piece) {
    return callPadded(widened(rounds ? "ssse3" : "sse2", name, piece[0]), bits,
                      piece);
  });
}

std::unique_ptr<Emitter> createX86Emitter(LLVMContext &context,
                                          const X86Features &features) {
  return std::make_unique<X86Emitter>(context, features);
}

} // namespace weft
