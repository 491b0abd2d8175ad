// Finds the minimum, maximum and absolute value in C's ways of spelling them.
#include "compiler/analysis/Ranges.h"
#include "compiler/ir/Builder.h"
#include "compiler/transforms/simplify/Patterns.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace weft {
namespace {

using Predicate = arith::CmpIPredicate;

/// `low < high ? ifLess : otherwise`, or the same with `<=`.
struct Ordering {
  Value low, high, ifLess, otherwise;
  bool isSigned, isStrict;

  static std::optional<Ordering> of(arith::SelectOp select) {
    auto test = select.getCondition().getDefiningOp<arith::CmpIOp>();
    if (!test || test.getPredicate() <= Predicate::ne ||
        !select.getType().isInteger() || select.getType().isInteger(1))
      return std::nullopt;
    auto is = [&](auto... predicates) {
      return ((test.getPredicate() == predicates) || ...);
    };
    Ordering ordering{
        test.getLhs(),
        test.getRhs(),
        select.getTrueValue(),
        select.getFalseValue(),
        test.getPredicate() <= Predicate::sge,
        is(Predicate::slt, Predicate::sgt, Predicate::ult, Predicate::ugt)};
    if (is(Predicate::sgt, Predicate::sge, Predicate::ugt, Predicate::uge))
      std::swap(ordering.low, ordering.high);
    return ordering;
  }

  /// The same choice, with the comparison turned round.
  Ordering inverted() const {
    return {high, low, otherwise, ifLess, isSigned, !isStrict};
  }
};

Value extreme(PatternRewriter &rewriter, Value lhs, Value rhs, bool isMin,
              bool isSigned) {
  Location location = lhs.getLoc();
  if (isSigned)
    return isMin ? rewriter.createOrFold<arith::MinSIOp>(location, lhs, rhs)
                 : rewriter.createOrFold<arith::MaxSIOp>(location, lhs, rhs);
  return isMin ? rewriter.createOrFold<arith::MinUIOp>(location, lhs, rhs)
               : rewriter.createOrFold<arith::MaxUIOp>(location, lhs, rhs);
}

/// Whether `narrow` is `wide` cut down to its type.
bool isTruncationOf(Value narrow, Value wide) {
  if (narrow == wide)
    return true;
  if (auto cut = narrow.getDefiningOp<arith::TruncIOp>())
    return cut.getIn() == wide;
  Operation *op = wide.getDefiningOp();
  return isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(op) &&
         op->getOperand(0) == narrow;
}

void replaceTruncated(PatternRewriter &rewriter, Operation *op, Value wide) {
  Type type = op->getResult(0).getType();
  if (wide.getType() == type)
    rewriter.replaceOp(op, wide);
  else
    rewriter.replaceOpWithNewOp<arith::TruncIOp>(op, type, wide);
}

/// a < b ? a : b  ->  min(a, b). A comparison with other uses stays, since it
/// may also choose the index that goes with a minimum.
LogicalResult toMinMax(arith::SelectOp select, PatternRewriter &rewriter) {
  std::optional<Ordering> order = Ordering::of(select);
  if (!order || !select.getCondition().hasOneUse())
    return failure();
  for (bool isMin : {true, false})
    if (isTruncationOf(order->ifLess, isMin ? order->low : order->high) &&
        isTruncationOf(order->otherwise, isMin ? order->high : order->low)) {
      replaceTruncated(
          rewriter, select,
          extreme(rewriter, order->low, order->high, isMin, order->isSigned));
      return success();
    }
  return failure();
}

/// The same for floating point, where NaN and the sign of zero do not matter.
LogicalResult toFloatMinMax(arith::SelectOp select, PatternRewriter &rewriter) {
  using arith::CmpFPredicate, arith::FastMathFlags;
  auto test = select.getCondition().getDefiningOp<arith::CmpFOp>();
  if (!test || !test->hasOneUse() ||
      !bitEnumContainsAll(test.getFastmath(),
                          FastMathFlags::nnan | FastMathFlags::nsz))
    return failure();
  CmpFPredicate predicate = test.getPredicate();
  bool isLess =
      predicate == CmpFPredicate::OLT || predicate == CmpFPredicate::OLE;
  bool isMore =
      predicate == CmpFPredicate::OGT || predicate == CmpFPredicate::OGE;
  ValueRange arms = select->getOperands().drop_front();
  if ((!isLess && !isMore) ||
      !std::ranges::is_permutation(Values(arms), Values(test->getOperands())))
    return failure();
  if (isLess == (arms[0] == test.getLhs()))
    rewriter.replaceOpWithNewOp<arith::MinNumFOp>(select, arms[0], arms[1],
                                                  test.getFastmath());
  else
    rewriter.replaceOpWithNewOp<arith::MaxNumFOp>(select, arms[0], arms[1],
                                                  test.getFastmath());
  return success();
}

/// x < 0 ? 0 : (u8)min(x, 255)  ->  (u8)max(min(x, 255), 0)
LogicalResult toClamp(arith::SelectOp select, PatternRewriter &rewriter) {
  std::optional<Ordering> order = Ordering::of(select);
  if (order && !constantOf(order->ifLess))
    order = order->inverted();
  if (!order || !constantOf(order->ifLess) || !order->isSigned)
    return failure();
  bool isFloor = constantOf(order->high).has_value();
  std::optional<int64_t> tested =
      constantOf(isFloor ? order->high : order->low);
  Value subject = isFloor ? order->low : order->high;
  if (!tested || *tested == INT64_MIN || *tested == INT64_MAX)
    return failure();
  Value rest = order->otherwise;
  if (isTruncationOf(rest, subject))
    rest = subject;
  else if (auto cut = rest.getDefiningOp<arith::TruncIOp>())
    rest = cut.getIn();
  // The first value that is not clamped serves as the bound, as does the last
  // that is.
  int64_t other = *tested + (order->isStrict == isFloor ? -1 : 1);
  for (int64_t bound : {*tested, other}) {
    if (!llvm::isIntN(bitsOf(subject.getType()), bound) ||
        llvm::SignExtend64(bound, bitsOf(select.getType())) !=
            constantOf(order->ifLess))
      continue;
    if (Operation *inner = rest.getDefiningOp(); rest != subject) {
      if (!(isFloor ? isa_and_present<arith::MinSIOp>(inner)
                    : isa_and_present<arith::MaxSIOp>(inner)) ||
          inner->getOperand(0) != subject)
        continue;
      Ranges ranges;
      if (isFloor ? ranges.min(inner->getOperand(1)) < bound
                  : ranges.max(inner->getOperand(1)) > bound)
        continue;
    }
    Value limit = rewriter.create<arith::ConstantIntOp>(select.getLoc(),
                                                        rest.getType(), bound);
    replaceTruncated(rewriter, select,
                     extreme(rewriter, rest, limit, !isFloor, true));
    return success();
  }
  return failure();
}

/// The values of some `x` for which one comparison holds, or fails.
struct Interval {
  Value subject;
  llvm::ConstantRange range;
  bool isInsideIfTrue;

  /// Reads `(x + c) & ~255` and `(unsigned)(x + c) > 255`, and their opposites.
  static std::optional<Interval> of(arith::CmpIOp test) {
    APInt bound, high, offset;
    Value subject = test.getLhs();
    Predicate predicate = test.getPredicate();
    if (!matchPattern(test.getRhs(), m_ConstantInt(&bound)))
      return std::nullopt;
    if (auto masked = subject.getDefiningOp<arith::AndIOp>();
        masked && predicate <= Predicate::ne && bound.isZero() &&
        matchPattern(masked.getRhs(), m_ConstantInt(&high)) &&
        high.isNegatedPowerOf2()) {
      subject = masked.getLhs();
      bound = -high;
    } else if (predicate == Predicate::ugt || predicate == Predicate::ule) {
      ++bound;
    } else if (predicate < Predicate::ult) {
      return std::nullopt;
    }
    if (bound.isZero())
      return std::nullopt;
    llvm::ConstantRange range(APInt::getZero(bound.getBitWidth()), bound);
    if (auto sum = subject.getDefiningOp<arith::AddIOp>();
        sum && matchPattern(sum.getRhs(), m_ConstantInt(&offset))) {
      subject = sum.getLhs();
      range = range.subtract(offset);
    }
    return Interval{
        subject, range,
        llvm::is_contained({Predicate::eq, Predicate::ult, Predicate::ule},
                           predicate)};
  }
};

/// x & ~255 ? ~x >> 31 : x  ->  max(min(x, 255), 0), with any way of getting
/// the bound from the sign.
LogicalResult toClampByBits(arith::SelectOp select, PatternRewriter &rewriter) {
  auto test = select.getCondition().getDefiningOp<arith::CmpIOp>();
  std::optional<Interval> inside =
      test && select.getType().isInteger() ? Interval::of(test) : std::nullopt;
  if (!inside || inside->range.isSignWrappedSet() ||
      !isTruncationOf(select->getOperand(inside->isInsideIfTrue ? 1 : 2),
                      inside->subject))
    return failure();
  Value clamped = inside->subject;
  for (bool isFloor : {false, true}) {
    APInt bound =
        isFloor ? inside->range.getSignedMin() : inside->range.getSignedMax();
    llvm::ConstantRange beyond = llvm::ConstantRange::makeExactICmpRegion(
        isFloor ? llvm::CmpInst::ICMP_SLT : llvm::CmpInst::ICMP_SGT, bound);
    Ranges there;
    there.assume(clamped, beyond.intersectWith(Ranges().of(clamped),
                                               llvm::ConstantRange::Signed));
    if (there.of(select->getOperand(inside->isInsideIfTrue ? 2 : 1)) !=
        llvm::ConstantRange(bound.trunc(bitsOf(select.getType()))))
      return failure();
  }
  for (bool isFloor : {false, true})
    clamped = extreme(rewriter, clamped,
                      rewriter.create<arith::ConstantIntOp>(
                          select.getLoc(), clamped.getType(),
                          (isFloor ? inside->range.getSignedMin()
                                   : inside->range.getSignedMax())
                              .getSExtValue()),
                      !isFloor, true);
  replaceTruncated(rewriter, select, clamped);
  return success();
}

/// x < 0 ? -x : x  ->  abs(x), and  a < b ? b - a : a - b  ->  abs(a - b)
LogicalResult toAbs(arith::SelectOp select, PatternRewriter &rewriter) {
  std::optional<Ordering> order = Ordering::of(select);
  if (!order || !order->isSigned)
    return failure();
  auto isDifference = [](Value value, Value lhs, Value rhs) {
    auto sub = value.getDefiningOp<arith::SubIOp>();
    return (sub && sub.getLhs() == lhs && sub.getRhs() == rhs) ||
           (value == lhs && constantOf(rhs) == 0);
  };
  if (!isDifference(order->ifLess, order->high, order->low) ||
      !isDifference(order->otherwise, order->low, order->high))
    return failure();
  Ranges ranges;
  unsigned bits = bitsOf(select.getType()) - 1;
  Value subject = order->otherwise;
  if (constantOf(order->low) == 0)
    subject = order->high;
  else if (constantOf(order->high) != 0 &&
           !(ranges.fits(order->low, bits, true) &&
             ranges.fits(order->high, bits, true)))
    return failure();
  rewriter.replaceOpWithNewOp<math::AbsIOp>(select, subject);
  return success();
}

/// A comparison that ranges decide, such as `(int)flag < 2`.
LogicalResult foldByRange(arith::CmpIOp test, PatternRewriter &rewriter) {
  if (!test.getType().isInteger() || !constantOf(test.getRhs()))
    return failure();
  llvm::ConstantRange range = Ranges().of(test);
  if (!range.isSingleElement())
    return failure();
  rewriter.replaceOpWithNewOp<arith::ConstantOp>(
      test, rewriter.getBoolAttr(range.getSingleElement()->isOne()));
  return success();
}

/// (int)flag != 0  ->  flag
LogicalResult foldFlagTest(arith::CmpIOp test, PatternRewriter &rewriter) {
  Value flag = test.getLhs();
  while (isa_and_present<arith::ExtUIOp>(flag.getDefiningOp()))
    flag = flag.getDefiningOp()->getOperand(0);
  if (auto select = flag.getDefiningOp<arith::SelectOp>();
      select && constantOf(select.getTrueValue()).value_or(0) != 0 &&
      constantOf(select.getFalseValue()) == 0)
    flag = select.getCondition();
  if (flag == test.getLhs() || !flag.getType().isInteger(1) ||
      !test.getType().isInteger() || test.getPredicate() > Predicate::ne ||
      constantOf(test.getRhs()) != 0)
    return failure();
  Value flip = rewriter.create<arith::ConstantOp>(
      test.getLoc(),
      rewriter.getBoolAttr(test.getPredicate() == Predicate::eq));
  rewriter.replaceOpWithNewOp<arith::XOrIOp>(test, flag, flip);
  return success();
}

/// (c ? a : b) != 0  ->  c ? a != 0 : b != 0, where a and b are flags too.
LogicalResult testEachArm(arith::CmpIOp test, PatternRewriter &rewriter) {
  auto select = test.getLhs().getDefiningOp<arith::SelectOp>();
  if (!select || !test.getType().isInteger() || !select->hasOneUse() ||
      test.getPredicate() > Predicate::ne || constantOf(test.getRhs()) != 0 ||
      !Ranges().fits(select, 1, /*isSigned=*/false))
    return failure();
  auto arm = [&](Value value) {
    return rewriter.createOrFold<arith::CmpIOp>(
        test.getLoc(), test.getPredicate(), value, test.getRhs());
  };
  Value ifTrue = arm(select.getTrueValue()),
        ifFalse = arm(select.getFalseValue());
  rewriter.replaceOpWithNewOp<arith::SelectOp>(test, select.getCondition(),
                                               ifTrue, ifFalse);
  return success();
}

/// (i64)(index)x  ->  (i64)x, so that a symbol has one name.
LogicalResult skipIndex(arith::IndexCastOp outer, PatternRewriter &rewriter) {
  auto inner = outer.getIn().getDefiningOp<arith::IndexCastOp>();
  if (!inner || !outer.getType().isInteger(64) ||
      inner.getIn().getType().isInteger(64))
    return failure();
  rewriter.replaceOpWithNewOp<arith::ExtSIOp>(outer, outer.getType(),
                                              inner.getIn());
  return success();
}

/// c ? x : false  ->  c & x, and the like. The backend makes no poison.
LogicalResult toLogic(arith::SelectOp select, PatternRewriter &rewriter) {
  Value condition = select.getCondition();
  Value ifTrue = select.getTrueValue(), ifFalse = select.getFalseValue();
  if (!select.getType().isInteger(1) ||
      constantOf(ifTrue).has_value() == constantOf(ifFalse).has_value())
    return failure();
  bool isTrueConstant = constantOf(ifTrue).has_value();
  bool constant = constantOf(isTrueConstant ? ifTrue : ifFalse) != 0;
  Location location = select.getLoc();
  if (isTrueConstant != constant)
    condition = rewriter.create<arith::XOrIOp>(
        location, condition,
        rewriter.create<arith::ConstantOp>(location,
                                           rewriter.getBoolAttr(true)));
  Value other = isTrueConstant ? ifFalse : ifTrue;
  if (constant)
    rewriter.replaceOpWithNewOp<arith::OrIOp>(select, condition, other);
  else
    rewriter.replaceOpWithNewOp<arith::AndIOp>(select, condition, other);
  return success();
}

} // namespace

void addSelectPatterns(RewritePatternSet &patterns) {
  patterns.add(toMinMax)
      .add(toFloatMinMax)
      .add(toClamp)
      .add(toClampByBits)
      .add(toAbs)
      .add(toLogic);
  patterns.add(foldByRange).add(foldFlagTest).add(testEachArm).add(skipIndex);
}

} // namespace weft
