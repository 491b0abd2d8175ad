// Adds two products of narrow lanes at once, with `pmaddwd` or `pmaddubsw`.
//
//   77 * r + 150 * g + rest  ->  madd(zip(r, g), zip(77, 150)) + rest
#include "backend/targets/X86Emitter.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft {

/// Both factors have half the width of the product. With 16 bits they are
/// signed; with 8, `data` is unsigned and the other is constant.
struct X86Emitter::Product {
  Value *data;
  /// Null if it is `constant`.
  Value *factor;
  int64_t constant;
};

namespace {
struct Term {
  Value *value;
  bool isSubtracted;
};
} // namespace

static bool isSum(const Value *value) {
  return match(value, m_Add(m_Value(), m_Value())) ||
         match(value, m_Sub(m_Value(), m_Value()));
}

static void collectTerms(Instruction &sum, bool isSubtracted,
                         SmallVectorImpl<Term> &terms) {
  for (Use &operand : sum.operands()) {
    bool flips =
        sum.getOpcode() == Instruction::Sub && operand.getOperandNo() == 1;
    auto *inner = dyn_cast<Instruction>(operand.get());
    if (inner && isSum(inner) && inner->hasOneUse() &&
        inner->getParent() == sum.getParent())
      collectTerms(*inner, isSubtracted != flips, terms);
    else
      terms.push_back({operand.get(), isSubtracted != flips});
  }
}

/// `value` in lanes of `bits`, if it was extended from such as a factor needs.
static Value *narrowFactor(IRBuilderBase &builder, Value *value,
                           unsigned bits) {
  Value *source = nullptr, *scalar = getSplatValue(value);
  Value *extension = scalar ? scalar : value;
  bool isSigned = isa<SExtInst>(extension);
  if (!match(extension, m_ZExtOrSExt(m_Value(source))) ||
      laneBits(source) < 8 || laneBits(source) > (isSigned ? bits : 8) ||
      (isSigned && bits == 8))
    return nullptr;
  source = builder.CreateIntCast(
      source, source->getType()->getWithNewBitWidth(bits), isSigned);
  return scalar ? builder.CreateVectorSplat(lanesIn(value), source) : source;
}

std::optional<X86Emitter::Product> X86Emitter::asProduct(Value *term,
                                                         bool isSubtracted) {
  unsigned bits = laneBits(term) / 2;
  Value *data = term, *factor = nullptr;
  const APInt *known = nullptr;
  int64_t constant = 1;
  if (match(term, m_OneUse(m_Mul(m_Value(data), m_APInt(known))))) {
    constant = known->getSExtValue();
  } else if (match(term, m_OneUse(m_Shl(m_Value(data), m_APInt(known))))) {
    constant = int64_t{1} << known->getLimitedValue(32);
  } else if (match(term, m_OneUse(m_SExt(
                             m_Mul(m_CombineAnd(m_ZExtOrSExt(m_Value(factor)),
                                                m_Value(data)),
                                   m_APInt(known))))) &&
             laneBits(factor) == 8 && laneBits(data) == 16 &&
             known->abs().ule(isa<SExtInst>(data) ? 255 : 128)) {
    // This product of bytes fits its 16 bits.
    constant = known->getSExtValue();
    return Product{data, nullptr, isSubtracted ? -constant : constant};
  } else if (match(term, m_OneUse(m_Mul(m_Value(data), m_Value(factor))))) {
    factor = narrowFactor(*this, factor, bits);
    data = narrowFactor(*this, data, bits);
    if (!data || !factor || bits == 8 || isSubtracted)
      return std::nullopt;
    return Product{data, factor, 0};
  } else {
    data = term;
  }
  constant = isSubtracted ? -constant : constant;
  data = narrowFactor(*this, data, bits);
  if (!data || !isInt<16>(constant))
    return std::nullopt;
  return Product{data, nullptr, constant};
}

/// The wide lanes of which these two are the halves, if they were so loaded.
Value *X86Emitter::loadedPair(Value *low, Value *high) const {
  auto [wide, position] = pairs.lookup(low);
  return wide && position == 0 &&
                 pairs.lookup(high) == std::pair(wide, laneBits(low))
             ? wide
             : nullptr;
}

// `pmaddubsw` multiplies unsigned bytes by signed ones, and saturates. Weights
// that are too large to be the signed ones trade places with the data, which
// loses 128 for that. Null if it could saturate either way.
Value *X86Emitter::addProducts(const Product &first, const Product &second) {
  Type *narrow = first.data->getType();
  unsigned bits = laneBits(narrow);
  int64_t a = first.constant, b = second.constant;
  bool trades =
      bits == 8 && !(isInt<8>(a) && isInt<8>(b) && std::abs(a + b) <= 128);
  if (trades && !(isUInt<8>(a) && isUInt<8>(b) && a + b <= 256))
    return nullptr;
  auto multiply = [=, this](Value *data, Value *weights) {
    return perRegister({data, weights}, [&](const Values &piece) {
      Value *lhs = reinterpret(piece[0], bits),
            *rhs = reinterpret(piece[1], bits);
      if (bits == 16)
        return multiplyPairs(lhs, rhs);
      Intrinsic::ID id = widened(
          "ssse3",
          totalBits(lhs->getType()) == 512 ? "pmaddubs.w" : "pmadd.ub.sw", lhs);
      return trades ? callPadded(id, 16, {rhs, CreateXor(lhs, 0x80)})
                    : callPadded(id, 16, {lhs, rhs});
    });
  };
  auto weightOf = [&](const Product &product) {
    return product.factor ? product.factor
                          : integer(product.data, product.constant);
  };
  Type *wide = integerLanes(narrow, 2 * bits);
  Value *loaded = loadedPair(first.data, second.data);
  Value *sum =
      loaded
          ? multiply(loaded, zip(weightOf(first), weightOf(second), false))
          : defer(wide,
                  {first.data, second.data, weightOf(first), weightOf(second)},
                  [=, this](const Values &all, bool inBlocks) {
                    Value *data = zip(all[0], all[1], inBlocks);
                    return multiply(data, zip(all[2], all[3], inBlocks));
                  });
  return trades ? CreateAdd(sum, integer(sum, 128 * (a + b))) : sum;
}

/// Null unless `sum` ends a tree of sums in which two terms make a pair.
Value *X86Emitter::pairProducts(Instruction &sum) {
  Type *type = sum.getType();
  if (!isSum(&sum) || !type->isVectorTy() || totalBits(type) < 128 ||
      !(laneBits(type) == 32 || (laneBits(type) == 16 && has.ssse3)) ||
      (sum.hasOneUse() && isSum(sum.user_back()) &&
       sum.user_back()->getParent() == sum.getParent()))
    return nullptr;
  SmallVector<Term> terms;
  collectTerms(sum, false, terms);
  SmallVector<std::optional<Product>> products;
  for (const Term &term : terms)
    products.push_back(asProduct(term.value, term.isSubtracted));

  bool isChanged = false;
  auto pairAll = [&](function_ref<bool(const Product &, const Product &)> go) {
    for (auto [i, first] : enumerate(products))
      for (auto [j, second] : enumerate(products))
        if (first && second && i != j && go(*first, *second))
          if (Value *both = addProducts(*first, *second)) {
            terms[i] = {both, false};
            terms[j] = {nullptr, false};
            first = second = std::nullopt;
            isChanged = true;
          }
  };
  pairAll([&](const Product &first, const Product &second) {
    return loadedPair(first.data, second.data) != nullptr;
  });
  // A zip is no better than extending members of records, which takes no
  // shuffle, or than shifts. Half a register zips only across blocks.
  auto gains = [&](const Product &product) {
    return !pairs.contains(product.data) &&
           !isPowerOf2_64(std::abs(product.constant)) &&
           (totalBits(type) == 128 || totalBits(type) > has.bits ||
            permutesFreely(laneBits(product.data)));
  };
  pairAll([&](const Product &first, const Product &second) {
    return gains(first) && gains(second);
  });
  if (!isChanged)
    return nullptr;
  // What was added first, often a carried sum, has the shortest way.
  Value *total = zero(type);
  for (auto [value, isSubtracted] : reverse(terms))
    if (value)
      total = isSubtracted ? CreateSub(total, value) : CreateAdd(total, value);
  return total;
}

} // namespace weft
