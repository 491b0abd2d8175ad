// Reductions: each lane keeps a partial result until the loop ends.
#include "compiler/vectorize/emit/Carry.h"

using namespace mlir;
using mlir::vector::CombiningKind;

namespace weft {
namespace {

class Reduction : public Carrier {
public:
  Reduction(const Recurrence &recurrence, Builder &builder, Widths widths)
      : Carrier(recurrence, builder, widths), stateLanes(lanes),
        sharedLanes(widths.least) {
    if (recurrence.wideningSum)
      for (unsigned bits = recurrence.wideningSum->bits;
           bits < 32 && sharedLanes.getKnownMinValue() > 4; bits *= 2)
        sharedLanes = sharedLanes.divideCoefficientBy(2);
  }

  Value open(Value /*scalar*/) override { return neutral(sharedLanes); }
  Value enter(Value shared) override {
    return stateLanes == sharedLanes ? shared : neutral(stateLanes);
  }

  void widen(Widener &widener, const State &state) override {
    widenWith(widener, state.lookup(carried()));
  }

  void advance(Widener &widener, State &state) override {
    Value &partial = state[carried()];
    partial =
        builder.select(widener.active.mask, widener.vector(next()), partial);
  }

  Value leave(Value state, Value shared) override {
    if (stateLanes == sharedLanes)
      return state;
    while (lanesOf(state.getType()) != sharedLanes)
      state = combine(half(state, 0), half(state, 1));
    return combine(state, shared);
  }

  Value close(Value shared) override {
    Value total = builder.create<vector::ReductionOp>(
        recurrence.combiner, shared, flags() | arith::FastMathFlags::reassoc);
    return startsFromInit() ? total : combine(total, init());
  }

protected:
  llvm::ElementCount stateLanes, sharedLanes;

private:
  Value init() const { return Loop::carrying(carried()).initOf(carried()); }

  Value neutral(llvm::ElementCount width) {
    return builder.splat(
        startsFromInit()
            ? init()
            : identityOf(builder, recurrence.combiner, init().getType()),
        width);
  }

  /// Unless NaN is ruled out, x86 finds a minimum or maximum the long way.
  arith::FastMathFlags flags() const {
    auto last = next().getDefiningOp<arith::ArithFastMathInterface>();
    return last ? last.getFastMathFlagsAttr().getValue() &
                      arith::FastMathFlags::nnan
                : arith::FastMathFlags::none;
  }

  Value combine(Value lhs, Value rhs) {
    return vector::makeArithReduction(
        builder, builder.getLoc(), recurrence.combiner, lhs, rhs,
        arith::FastMathFlagsAttr::get(builder.getContext(), flags()));
  }

  Value half(Value whole, int64_t which) {
    llvm::ElementCount width = lanesOf(whole.getType()).divideCoefficientBy(2);
    int64_t size = width.getKnownMinValue();
    if (width.isScalable())
      return builder.create<vector::ScalableExtractOp>(
          vectorOf(carried().getType(), width), whole, which * size);
    return builder.create<vector::ShuffleOp>(
        whole, whole,
        llvm::to_vector(llvm::seq(which * size, (which + 1) * size)));
  }

  /// Infinity, the identity of an extreme, may be ruled out by flags.
  bool startsFromInit() const {
    return carried().getType().isFloat() &&
           !llvm::is_contained({CombiningKind::ADD, CombiningKind::MUL},
                               recurrence.combiner);
  }
};

/// Narrow terms are added several to a lane.
class Widening : public Reduction {
public:
  Widening(const Recurrence &recurrence, Builder &builder, Widths widths)
      : Reduction(recurrence, builder, widths), sum(*recurrence.wideningSum) {
    stateLanes = lanes.divideCoefficientBy(32 / sum.bits);
  }

  void widen(Widener & /*widener*/, const State & /*state*/) override {}

  void advance(Widener &widener, State &state) override {
    bool isProduct = sum.kind == WideningSum::Kind::Products;
    Value lhs = builder.resize(widener.vector(sum.lhs), sum.bits);
    Value rhs = sum.rhs ? builder.resize(widener.vector(sum.rhs), sum.bits)
                        : builder.integer(lhs.getType(), isProduct ? 1 : 0);
    lhs = builder.select(updating(widener), lhs,
                         isProduct ? builder.zero(lhs.getType()) : rhs);
    Value &partial = state[carried()];
    bool isLong = bitsOf(partial.getType()) == 64;
    Value start = isLong
                      ? builder.zero(vectorOf(builder.getI32Type(), stateLanes))
                      : partial;
    if (sum.isBiased) {
      lhs = builder.add(lhs, builder.integer(lhs.getType(), INT16_MIN));
      start =
          builder.add(start, builder.integer(start.getType(), -2 * INT16_MIN));
    }
    Value added = isProduct
                      ? builder
                            .create<DotOp>(start, lhs, rhs, sum.isLhsSigned,
                                           sum.isRhsSigned)
                            .getResult()
                      : builder.create<SumAbsDiffOp>(start, lhs, rhs);
    partial = isLong ? builder.add(partial, builder.resize(added, 64)) : added;
  }

private:
  WideningSum sum;
};

} // namespace

std::unique_ptr<Carrier> createReduction(const Recurrence &recurrence,
                                         Builder &builder, Widths widths) {
  constexpr unsigned smallestRegister = 128;
  if (recurrence.wideningSum &&
      widths.lanes.getKnownMinValue() * recurrence.wideningSum->bits >=
          smallestRegister)
    return std::make_unique<Widening>(recurrence, builder, widths);
  return std::make_unique<Reduction>(recurrence, builder, widths);
}

} // namespace weft
