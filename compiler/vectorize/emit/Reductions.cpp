// Reductions: each lane keeps a partial result until the stage ends.
#include "compiler/vectorize/emit/Carry.h"

using namespace mlir;
using mlir::vector::CombiningKind;

namespace weft {
namespace {

class Reduction : public Carrier {
public:
  using Carrier::Carrier;

  Value enter(Value scalar) override {
    return builder.splat(
        isIdempotent()
            ? scalar
            : identityOf(builder, recurrence.combiner, scalar.getType()),
        lanes);
  }

  void widen(Widener &widener, const State &state) override {
    widenWith(widener, state.lookup(carried()));
  }

  void advance(Widener &widener, State &state) override {
    Value &partial = state[carried()];
    partial =
        builder.select(widener.active.mask, widener.vector(next()), partial);
  }

  Value leave(Value state, Value entered) override {
    // Unless NaN is ruled out, x86 finds a minimum or maximum lane by lane.
    auto flags = arith::FastMathFlags::reassoc;
    if (auto last = next().getDefiningOp<arith::ArithFastMathInterface>())
      flags = flags | (last.getFastMathFlagsAttr().getValue() &
                       arith::FastMathFlags::nnan);
    Value total =
        builder.create<vector::ReductionOp>(recurrence.combiner, state, flags);
    return isIdempotent()
               ? total
               : vector::makeArithReduction(builder, builder.getLoc(),
                                            recurrence.combiner, total,
                                            entered);
  }

private:
  bool isIdempotent() const {
    return !llvm::is_contained(
        {CombiningKind::ADD, CombiningKind::MUL, CombiningKind::XOR},
        recurrence.combiner);
  }
};

/// Narrow terms are added several to a lane.
class Widening : public Reduction {
public:
  Widening(const Recurrence &recurrence, Builder &builder,
           llvm::ElementCount lanes)
      : Reduction(recurrence, builder, lanes), sum(*recurrence.wideningSum),
        sumLanes(lanes.divideCoefficientBy(32 / sum.bits)) {}

  Value enter(Value scalar) override {
    return builder.zero(vectorOf(scalar.getType(), sumLanes));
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
                      ? builder.zero(vectorOf(builder.getI32Type(), sumLanes))
                      : partial;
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
  llvm::ElementCount sumLanes;
};

} // namespace

std::unique_ptr<Carrier> createReduction(const Recurrence &recurrence,
                                         Builder &builder,
                                         llvm::ElementCount lanes) {
  constexpr unsigned smallestRegister = 128;
  if (recurrence.wideningSum &&
      lanes.getKnownMinValue() * recurrence.wideningSum->bits >=
          smallestRegister)
    return std::make_unique<Widening>(recurrence, builder, lanes);
  return std::make_unique<Reduction>(recurrence, builder, lanes);
}

} // namespace weft
