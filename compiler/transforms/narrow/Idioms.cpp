// Finds arithmetic that C must spell in a wider type than its data.
//
//   min(ext %a + ext %b, 255)  ->  ext(idiom "add_sat" %a, %b)
#include "compiler/analysis/Conditions.h"
#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Ranges.h"
#include "compiler/ir/Builder.h"
#include "compiler/transforms/narrow/Narrow.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace weft {
namespace {

/// Whether `side * value` is NaN or well inside the range of an `int`.
bool isBounded(Value value, double side, double limit = 1 << 30,
               unsigned depth = 8) {
  APFloat constant(0.0);
  if (matchPattern(value, m_ConstantFloat(&constant)))
    return side * constant.convertToDouble() <= limit;
  Operation *op = value.getDefiningOp();
  if (!op || depth == 0)
    return false;
  auto holds = [&](Value operand) {
    return isBounded(operand, side, limit, depth - 1);
  };
  auto caps = [&](Value operand) {
    return matchPattern(operand, m_Constant()) && holds(operand);
  };
  if (isa<math::RoundEvenOp, math::RoundOp, arith::ExtFOp>(op))
    return holds(op->getOperand(0));
  if (isa<arith::MulFOp>(op))
    return matchPattern(op->getOperand(1), m_ConstantFloat(&constant)) &&
           constant.convertToDouble() > 0 &&
           isBounded(op->getOperand(0), side,
                     limit / constant.convertToDouble(), depth - 1);
  if (isa<arith::MinNumFOp, arith::MaxNumFOp>(op))
    return llvm::all_of(op->getOperands(), holds) ||
           (isa<arith::MinNumFOp>(op) == (side > 0) &&
            llvm::any_of(op->getOperands(), caps));
  auto select = dyn_cast<arith::SelectOp>(op);
  auto test =
      select ? select.getCondition().getDefiningOp<arith::CmpFOp>() : nullptr;
  if (!test)
    return false;
  // x > limit ? limit : x
  using P = arith::CmpFPredicate;
  bool isBeyond = llvm::is_contained(side > 0 ? std::array{P::OGT, P::OGE}
                                              : std::array{P::OLT, P::OLE},
                                     test.getPredicate());
  Value rest = select.getFalseValue();
  if (isBeyond && caps(test.getRhs()) && holds(select.getTrueValue()))
    for (std::optional<Choice> inner;
         (inner = Choice::of(rest)) && holds(inner->ifTrue);)
      rest = inner->ifFalse;
  return holds(select.getTrueValue()) &&
         (holds(rest) ||
          (isBeyond && caps(test.getRhs()) && rest == test.getLhs()));
}

class Recognizer {
public:
  explicit Recognizer(Operation *op) : op(op), result(op->getResult(0)) {}

  void run() {
    if (scaledProduct() || shortConversion() || shortQuotient())
      return;
    for (unsigned width : {8U, 16U, 32U})
      for (bool sign : {false, true}) {
        bits = width;
        isSigned = sign;
        if (2 * bits <= bitsOf(result.getType()) &&
            (saturation() || shifted() || difference()))
          return;
      }
  }

private:
  bool replace(StringRef kind, Value lhs, Value rhs) {
    if (!ranges.fits(lhs, bits, isSigned) || !ranges.fits(rhs, bits, isSigned))
      return false;
    Builder builder(op);
    Value idiom = builder.create<IdiomOp>(
        kind, isSigned, builder.resize(lhs, bits), builder.resize(rhs, bits));
    result.replaceAllUsesWith(builder.resize(idiom, bitsOf(result.getType()),
                                             isSigned && kind != "abs_diff"));
    return true;
  }
  bool replace(StringRef kind, Operation *source) {
    return replace(kind, source->getOperand(0), source->getOperand(1));
  }

  bool saturation() {
    int64_t least = isSigned ? llvm::minIntN(bits) : 0;
    int64_t most = llvm::maxIntN(bits + (isSigned ? 0 : 1));
    Operation *inner = op;
    while (inner &&
           (isa<arith::MinSIOp>(inner) || isa<arith::MaxSIOp>(inner) ||
            (isa<arith::MinUIOp>(inner) &&
             ranges.min(inner->getOperand(0)) >= 0)) &&
           constantOf(inner->getOperand(1)) ==
               (isa<arith::MaxSIOp>(inner) ? least : most))
      inner = inner->getOperand(0).getDefiningOp();
    if (inner == op || !isa_and_present<arith::AddIOp, arith::SubIOp>(inner) ||
        !ranges.fits(result, bits, isSigned))
      return false;
    return replace(isa<arith::AddIOp>(inner) ? "add_sat" : "sub_sat", inner);
  }

  bool shifted() {
    if (!isa<arith::ShRSIOp, arith::ShRUIOp, arith::DivSIOp, arith::DivUIOp>(
            op))
      return false;
    Value whole = op->getOperand(0);
    std::optional<int64_t> amount = constantOf(op->getOperand(1));
    if (!amount || (!isa<arith::ShRSIOp>(op) && isSigned))
      return false;
    if (isa<arith::DivSIOp, arith::DivUIOp>(op))
      amount = llvm::isPowerOf2_64(*amount) ? llvm::Log2_64(*amount) : 0;

    auto sum = whole.getDefiningOp<arith::AddIOp>();
    if (!sum || amount != 1)
      return false;
    if (auto inner = sum.getLhs().getDefiningOp<arith::AddIOp>();
        inner && constantOf(sum.getRhs()) == 1)
      return replace("average", inner);
    return replace("half_sum", sum);
  }

  /// By how much `value` can be shifted left and still fit.
  unsigned roomIn(Value value) {
    llvm::ConstantRange range = ranges.of(value);
    return bits - (isSigned ? range.getMinSignedBits() : range.getActiveBits());
  }

  /// Whether the idiom's bits are all of the result that matters.
  bool isResultNarrow() {
    return ranges.fits(result, bits, isSigned) || isCutTo(bits);
  }

  bool isCutTo(unsigned width) {
    return llvm::all_of(result.getUsers(), [&](Operation *user) {
      return isa<arith::TruncIOp>(user) &&
             bitsOf(user->getResult(0).getType()) <= width;
    });
  }

  /// `a * b >> s` in fixed point, perhaps with half added first.
  bool scaledProduct() {
    if (!isa<arith::ShRSIOp, arith::ShRUIOp>(op) ||
        bitsOf(result.getType()) < 32)
      return false;
    int64_t shift = constantOf(op->getOperand(1)).value_or(0);
    Value whole = op->getOperand(0);
    if (shift <= 0 || shift >= 32 || ranges.fits(whole, 16, true) ||
        ranges.fits(whole, 16, false))
      return false;
    auto sum = whole.getDefiningOp<arith::AddIOp>();
    bool rounds = sum && constantOf(sum.getRhs()) == int64_t{1} << (shift - 1);
    auto product =
        (rounds ? sum.getLhs() : whole).getDefiningOp<arith::MulIOp>();
    if (!product || (isCutTo(8) && shift <= 8))
      return false;
    bits = 16;
    for (bool sign : {true, false}) {
      isSigned = sign;
      if (!ranges.fits(product.getLhs(), bits, sign) ||
          !ranges.fits(product.getRhs(), bits, sign) ||
          (sign != isa<arith::ShRSIOp>(op) && ranges.min(whole) < 0) ||
          !isResultNarrow())
        continue;
      Builder builder(op);
      if (Value scaled = scale(builder, product, shift, rounds)) {
        result.replaceAllUsesWith(
            builder.resize(scaled, bitsOf(result.getType()), sign));
        return true;
      }
    }
    return false;
  }

  Value scale(Builder &builder, arith::MulIOp product, int64_t shift,
              bool rounds) {
    Value lhs = builder.resize(product.getLhs(), bits),
          rhs = builder.resize(product.getRhs(), bits);
    auto by = [&](int64_t amount) {
      return builder.integer(lhs.getType(), amount);
    };
    auto up = [&](Value value, int64_t amount) {
      return builder.createOrFold<arith::ShLIOp>(value, by(amount));
    };
    // The factors make up for a shift that is less than the instruction's.
    int64_t missing = (rounds ? 15 : 16) - shift;
    int64_t right = std::clamp<int64_t>(missing, 0, roomIn(product.getRhs()));
    int64_t left = std::max<int64_t>(missing - right, 0);
    bool hasRoom = left <= roomIn(product.getLhs());
    if (rounds)
      return hasRoom && missing >= 0 && isSigned
                 ? builder.create<IdiomOp>("mul_round", true, up(lhs, left),
                                           up(rhs, right))
                 : Value();
    if (!hasRoom)
      return builder.either(
          up(builder.create<IdiomOp>("mul_high", isSigned, lhs, rhs), missing),
          builder.create<arith::ShRUIOp>(builder.mul(lhs, rhs), by(shift)));
    Value high = builder.create<IdiomOp>("mul_high", isSigned, up(lhs, left),
                                         up(rhs, right));
    Value rest = by(std::max<int64_t>(-missing, 0));
    return isSigned ? builder.createOrFold<arith::ShRSIOp>(high, rest)
                    : builder.createOrFold<arith::ShRUIOp>(high, rest);
  }

  /// `lrint` of a clamped value needs no 64 bits. What a NaN becomes has the
  /// same low bits in both widths.
  bool shortConversion() {
    unsigned width = bitsOf(result.getType());
    // Targets convert to words, so narrower results are truncations of those.
    bool isNarrow = isa<arith::FPToSIOp, arith::FPToUIOp>(op) && width < 32;
    if (!isNarrow &&
        (!isa<arith::FPToSIOp>(op) || width != 64 || !isCutTo(16) ||
         !isBounded(op->getOperand(0), 1) || !isBounded(op->getOperand(0), -1)))
      return false;
    Builder builder(op);
    result.replaceAllUsesWith(
        builder.resize(builder.create<arith::FPToSIOp>(builder.getI32Type(),
                                                       op->getOperand(0)),
                       width));
    return true;
  }

  /// A division by a constant is a bare multiply-high if its dividend leaves
  /// enough of 16 bits unused.
  bool shortQuotient() {
    if (!isa<arith::DivSIOp, arith::DivUIOp>(op) ||
        bitsOf(result.getType()) != 32)
      return false;
    Value whole = op->getOperand(0);
    int64_t divisor = constantOf(op->getOperand(1)).value_or(0);
    int64_t most = ranges.max(whole);
    if (divisor < 3 || llvm::isPowerOf2_64(divisor) || ranges.min(whole) < 0 ||
        most >= UINT16_MAX || most < divisor)
      return false;
    // The factor is rounded up, or else down for a dividend that is one more.
    for (int64_t bias : {0, 1}) {
      int64_t factor = (1 << 16) / divisor + 1 - bias;
      auto isExact = [&](int64_t x) {
        return (x + bias) * factor >> 16 == x / divisor;
      };
      // The error grows with the dividend, and shows next to a multiple.
      int64_t multiple = most / divisor * divisor;
      if (!isExact(most) || !isExact(multiple) || !isExact(multiple - 1))
        continue;
      Builder builder(op);
      bits = 16;
      isSigned = false;
      return replace("mul_high",
                     builder.add(whole, builder.integer(whole.getType(), bias)),
                     builder.integer(whole.getType(), factor));
    }
    return false;
  }

  bool difference() {
    if (!isa<math::AbsIOp>(op))
      return false;
    auto sub = op->getOperand(0).getDefiningOp<arith::SubIOp>();
    return sub && replace("abs_diff", sub);
  }

  Operation *op;
  Value result;
  Ranges ranges;
  unsigned bits = 0;
  bool isSigned = false;
};

} // namespace

/// Compares narrow data with a wide invariant in the data's width. Where the
/// invariant does not fit there, a test outside the loop decides.
static void narrowComparison(arith::CmpIOp test, Loop loop) {
  using P = arith::CmpIPredicate;
  Ranges ranges;
  unsigned fixed = loop.defines(test.getLhs()) ? 1 : 0;
  Value data = test->getOperand(1 - fixed), bound = test->getOperand(fixed);
  if (!data.getType().isInteger(32) || !loop.defines(data) ||
      loop.defines(bound) || constantOf(bound))
    return;
  for (unsigned bits : {8U, 16U})
    for (bool isSigned : {false, true}) {
      if (!ranges.fits(data, bits, isSigned) ||
          (isSigned && test.getPredicate() > P::sge))
        continue;
      if (ranges.fits(bound, bits, isSigned))
        return;
      Builder builder(test);
      Value most = builder.integer(data.getType(),
                                   llvm::maxIntN(bits + (isSigned ? 0 : 1)));
      Value least =
          builder.integer(data.getType(), isSigned ? llvm::minIntN(bits) : 0);
      Values pair(2, test.getPredicate() > P::sge
                         ? builder.createOrFold<arith::MinUIOp>(bound, most)
                         : builder.min(builder.max(bound, least), most));
      auto with = [&](unsigned side, Value value) {
        Values operands = pair;
        operands[side] = value;
        return builder.compare(test.getPredicate(), operands[0], operands[1]);
      };
      Value inside = with(1 - fixed, data), atEdge = with(fixed, bound);
      bool holdsIfEqual = arith::applyCmpPredicate(test.getPredicate(),
                                                   APInt(1, 0), APInt(1, 0));
      test.replaceAllUsesWith(holdsIfEqual ? builder.both(inside, atEdge)
                                           : builder.either(inside, atEdge));
      return;
    }
}

void recognizeIdioms(Operation *root) {
  if (Loop loop{root})
    root->walk([&](arith::CmpIOp test) { narrowComparison(test, loop); });
  // From the end, so that a clamp is seen whole before its inner half.
  root->walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (op->getNumResults() != 1 || !op->getResult(0).getType().isInteger())
      return;
    if (op->getNumRegions() == 0 && op->getNumOperands() != 0 &&
        !op->use_empty())
      Recognizer(op).run();
  });
}

} // namespace weft
