// Integer ranges, by LLVM's interval arithmetic over each value's definition.
#include "compiler/analysis/Ranges.h"

#include "compiler/analysis/Loop.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/InstrTypes.h"

using namespace mlir;
using llvm::ConstantRange;

namespace weft {

bool Ranges::fits(Value value, unsigned bits, bool isSigned) {
  ConstantRange range = of(value);
  return (isSigned ? range.getMinSignedBits() : range.getActiveBits()) <= bits;
}

ConstantRange Ranges::find(Value value, unsigned depth) {
  constexpr unsigned maxDepth = 200;
  if (auto found = known.find(value); found != known.end())
    return found->second;
  auto range = ConstantRange::getFull(bitsOf(value.getType()));
  if (depth < maxDepth)
    if (ConstantRange inferred = infer(value, depth + 1);
        !inferred.isEmptySet())
      range = inferred;
  known.try_emplace(value, range);
  return range;
}

static llvm::CmpInst::Predicate inLLVM(arith::CmpIPredicate predicate) {
  using llvm::CmpInst;
  static constexpr CmpInst::Predicate table[] = {
      CmpInst::ICMP_EQ,  CmpInst::ICMP_NE,  CmpInst::ICMP_SLT,
      CmpInst::ICMP_SLE, CmpInst::ICMP_SGT, CmpInst::ICMP_SGE,
      CmpInst::ICMP_ULT, CmpInst::ICMP_ULE, CmpInst::ICMP_UGT,
      CmpInst::ICMP_UGE};
  return table[static_cast<unsigned>(predicate)];
}

/// An arm that the condition compares is narrowed by that comparison.
ConstantRange Ranges::ofSelect(Operation *select, unsigned depth) {
  if (llvm::ConstantRange holds = find(select->getOperand(0), depth);
      holds.isSingleElement())
    return find(select->getOperand(holds.getLower().isOne() ? 1 : 2), depth);
  auto test = select->getOperand(0).getDefiningOp<arith::CmpIOp>();
  auto arm = [&](Value value, bool holds) {
    ConstantRange range = find(value, depth);
    if (!test || test.getLhs() != value)
      return range;
    llvm::CmpInst::Predicate predicate = inLLVM(test.getPredicate());
    return range.intersectWith(ConstantRange::makeAllowedICmpRegion(
        holds ? predicate : llvm::CmpInst::getInversePredicate(predicate),
        find(test.getRhs(), depth)));
  };
  return arm(select->getOperand(1), true)
      .unionWith(arm(select->getOperand(2), false), ConstantRange::Signed);
}

using Binary = ConstantRange (ConstantRange::*)(const ConstantRange &) const;

static Binary binaryRule(Operation *op) {
  using R = ConstantRange;
  return llvm::TypeSwitch<Operation *, Binary>(op)
      .Case([](arith::AddIOp) { return &R::add; })
      .Case([](arith::SubIOp) { return &R::sub; })
      .Case([](arith::MulIOp) { return &R::multiply; })
      .Case([](arith::DivSIOp) { return &R::sdiv; })
      .Case([](arith::DivUIOp) { return &R::udiv; })
      .Case([](arith::RemSIOp) { return &R::srem; })
      .Case([](arith::RemUIOp) { return &R::urem; })
      .Case([](arith::AndIOp) { return &R::binaryAnd; })
      .Case([](arith::OrIOp) { return &R::binaryOr; })
      .Case([](arith::XOrIOp) { return &R::binaryXor; })
      .Case([](arith::ShLIOp) { return &R::shl; })
      .Case([](arith::ShRSIOp) { return &R::ashr; })
      .Case([](arith::ShRUIOp) { return &R::lshr; })
      .Case([](arith::MinSIOp) { return &R::smin; })
      .Case([](arith::MaxSIOp) { return &R::smax; })
      .Case([](arith::MinUIOp) { return &R::umin; })
      .Case([](arith::MaxUIOp) { return &R::umax; })
      .Default([](Operation *) { return nullptr; });
}

namespace {

/// A few sums and products in which no input is multiplied by itself, such as
/// `a * t + b * (255 - t)`. It is least and most at corners of its inputs.
class Multilinear {
public:
  explicit Multilinear(Value root) : root(root) { collect(root); }

  /// Otherwise intervals lose nothing.
  bool repeatsInput() const { return isValid && repeats; }
  ArrayRef<Value> inputs() const { return leaves; }

  ConstantRange over(ArrayRef<ConstantRange> ranges) const {
    APInt least = APInt::getSignedMaxValue(wide), most = ~least;
    for (unsigned corner = 0; corner < 1U << leaves.size(); ++corner) {
      APInt value = evaluate(root, ranges, corner);
      least = llvm::APIntOps::smin(least, value);
      most = llvm::APIntOps::smax(most, value);
    }
    return ConstantRange(least, most + 1).truncate(bitsOf(root.getType()));
  }

private:
  static constexpr unsigned maxLeaves = 5, maxNodes = 20, wide = 32 * maxNodes;

  static bool isNode(Operation *op) {
    return isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op) ||
           (isa_and_present<arith::ShLIOp>(op) &&
            llvm::isUInt<5>(constantOf(op->getOperand(1)).value_or(-1)));
  }

  /// Returns the inputs of `value`, as a set of bits.
  unsigned collect(Value value) {
    isValid &= ++nodes <= maxNodes;
    if (!isValid || constantOf(value))
      return 0;
    Operation *op = value.getDefiningOp();
    if (isNode(op)) {
      unsigned lhs = collect(op->getOperand(0));
      unsigned rhs = collect(op->getOperand(1));
      repeats |= (lhs & rhs) != 0;
      isValid &= !isa<arith::MulIOp>(op) || (lhs & rhs) == 0;
      return lhs | rhs;
    }
    if (!llvm::is_contained(leaves, value))
      leaves.push_back(value);
    isValid &= leaves.size() <= maxLeaves;
    return 1U << positionOf(value);
  }

  size_t positionOf(Value leaf) const {
    return llvm::find(leaves, leaf) - leaves.begin();
  }

  APInt evaluate(Value value, ArrayRef<ConstantRange> ranges,
                 unsigned corner) const {
    if (std::optional<int64_t> constant = constantOf(value))
      return APInt(64, *constant, true).sext(wide);
    Operation *op = value.getDefiningOp();
    if (!isNode(op)) {
      size_t position = positionOf(value);
      const ConstantRange &range = ranges[position];
      return (corner >> position & 1 ? range.getSignedMax()
                                     : range.getSignedMin())
          .sext(wide);
    }
    APInt lhs = evaluate(op->getOperand(0), ranges, corner);
    APInt rhs = evaluate(op->getOperand(1), ranges, corner);
    return isa<arith::AddIOp>(op)   ? lhs + rhs
           : isa<arith::SubIOp>(op) ? lhs - rhs
           : isa<arith::MulIOp>(op) ? lhs * rhs
                                    : lhs << rhs;
  }

  Value root;
  Values leaves;
  unsigned nodes = 0;
  bool isValid = true, repeats = false;
};

} // namespace

ConstantRange Ranges::infer(Value value, unsigned depth) {
  unsigned bits = bitsOf(value.getType());
  auto upTo = [&](uint64_t end) {
    return ConstantRange::getNonEmpty(APInt(bits, 0), APInt(bits, end));
  };
  if (std::optional<int64_t> constant = constantOf(value))
    return {APInt(64, *constant, true).trunc(bits)};
  Operation *op = value.getDefiningOp();
  if (!op) {
    Loop loop = Loop::withCounter(value);
    if (!loop || bits != 64 || loop.lower() != Polynomial(0))
      return ConstantRange::getFull(bits);
    bool bounded = loop->hasTrait<OpTrait::SingleBlock>() &&
                   loop.counter().getType().isInteger() && loop.trips();
    return upTo(
        bounded
            ? std::max<int64_t>(
                  find(loop.trips(), depth).getSignedMax().getSExtValue(), 1)
            : INT64_MAX);
  }
  auto operand = [&](unsigned number) {
    return find(op->getOperand(number), depth);
  };
  if (bits == 32 && isa<arith::AddIOp, arith::SubIOp>(op))
    if (Multilinear blend(value); blend.repeatsInput())
      return blend.over(llvm::map_to_vector(
          blend.inputs(), [&](Value v) { return find(v, depth); }));
  // LLVM's rule for shifts gives up on a range with both signs.
  if (std::optional<int64_t> amount =
          isa<arith::ShLIOp>(op) ? constantOf(op->getOperand(1)) : std::nullopt)
    return operand(0).multiply(APInt(bits, 1).shl(APInt(64, *amount, true)));
  if (Binary rule = binaryRule(op))
    return (operand(0).*rule)(operand(1));
  if (isa<arith::ExtUIOp>(op))
    return operand(0).zeroExtend(bits);
  if (isa<arith::ExtSIOp, arith::TruncIOp, arith::IndexCastOp,
          vector::BroadcastOp, ReverseOp, RepeatOp>(op))
    return operand(0).sextOrTrunc(bits);
  if (isa<arith::SelectOp>(op))
    return ofSelect(op, depth);
  if (isa<vector::StepOp>(op)) {
    constexpr unsigned maxVscale = 1024;
    llvm::ElementCount lanes = lanesOf(value.getType());
    return upTo(uint64_t{lanes.getKnownMinValue()} *
                (lanes.isScalable() ? maxVscale : 1));
  }
  if (auto idiom = dyn_cast<IdiomOp>(op);
      idiom &&
      (idiom.getKind().starts_with("mul_") || idiom.getKind() == "abs_diff")) {
    auto wide = [&](unsigned number) {
      return idiom.getIsSigned() ? operand(number).signExtend(4 * bits)
                                 : operand(number).zeroExtend(4 * bits);
    };
    if (idiom.getKind() == "abs_diff")
      return wide(0).sub(wide(1)).abs().truncate(bits);
    unsigned shift = idiom.getKind() == "mul_round" ? bits - 1 : bits;
    APInt half = APInt(4 * bits, bits - shift) << (shift - 1);
    return wide(0)
        .multiply(wide(1))
        .add(half)
        .ashr(APInt(4 * bits, shift))
        .truncate(bits);
  }
  if (isa<math::AbsIOp>(op))
    return operand(0).abs();
  if (isa<math::CtPopOp, math::CountLeadingZerosOp, math::CountTrailingZerosOp>(
          op))
    return upTo(bits + 1);
  if (auto test = dyn_cast<arith::CmpIOp>(op)) {
    llvm::CmpInst::Predicate predicate = inLLVM(test.getPredicate());
    if (operand(0).icmp(predicate, operand(1)))
      return {APInt(1, 1)};
    if (operand(0).icmp(llvm::CmpInst::getInversePredicate(predicate),
                        operand(1)))
      return {APInt(1, 0)};
  }
  return ConstantRange::getFull(bits);
}

} // namespace weft
