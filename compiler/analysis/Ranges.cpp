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
