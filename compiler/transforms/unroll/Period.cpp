// Unrolls a loop by the period of its pattern, which then becomes constants.
//
//   for i { a[i] *= g[i % 2] }  ->  for j { a[2j] *= g[0]; a[2j+1] *= g[1] }
#include "compiler/analysis/Ranges.h"
#include "compiler/analysis/Reference.h"
#include "compiler/transforms/unroll/Unroll.h"

#include <numeric>

using namespace mlir;

namespace weft {
namespace {

constexpr int64_t longestPeriod = 8;

/// A remainder or quotient of a multiple of the counter plus a constant.
struct Division {
  Polynomial dividend;
  int64_t divisor;
  bool isRemainder;

  static std::optional<Division> of(Operation *op, Loop loop) {
    bool isMask = isa<arith::AndIOp>(op),
         isShift = isa<arith::ShRSIOp, arith::ShRUIOp>(op);
    bool isRemainder = isMask || isa<arith::RemSIOp, arith::RemUIOp>(op);
    if (!isRemainder && !isShift && !isa<arith::DivSIOp, arith::DivUIOp>(op))
      return std::nullopt;
    int64_t amount =
        std::clamp<int64_t>(constantOf(op->getOperand(1)).value_or(0), 0, 60);
    int64_t divisor =
        isShift ? int64_t{1} << amount : amount + (isMask ? 1 : 0);
    Value whole = op->getOperand(0);
    if (divisor < 2 || divisor > longestPeriod ||
        (isMask && !llvm::isPowerOf2_64(divisor)))
      return std::nullopt;
    if (auto cut = whole.getDefiningOp<arith::TruncIOp>();
        cut && (isMask ? bitsOf(whole.getType()) >= 8
                       : Ranges().fits(cut.getIn(), bitsOf(whole.getType()) - 1,
                                       false)))
      whole = cut.getIn();
    if (bitsOf(whole.getType()) != 64)
      return std::nullopt;
    Polynomial dividend = Polynomial::of(whole);
    int64_t slope =
        dividend.coefficientOf(loop.counter()).asConstant().value_or(0);
    int64_t first =
        dividend.substitute(loop.counter(), 0).asConstant().value_or(-1);
    if (slope <= 0 || slope > longestPeriod || !llvm::isUInt<16>(first))
      return std::nullopt;
    return Division{dividend, divisor, isRemainder};
  }
};

/// `sign = -sign`, `odd ^= 1` and `side = 1 - side`
bool alternates(Loop loop, Value carried) {
  Operation *op = loop.nextOf(carried).getDefiningOp();
  return isa_and_present<arith::NegFOp, arith::XOrIOp, arith::SubIOp>(op) &&
         op->getOperand(isa<arith::SubIOp>(op) ? 1 : 0) == carried &&
         llvm::count_if(op->getOperands(),
                        [&](Value v) { return loop.defines(v); }) == 1;
}

} // namespace

int64_t periodOf(Loop loop) {
  int64_t period =
      llvm::any_of(loop.carried(), [&](Value v) { return alternates(loop, v); })
          ? 2
          : 1;
  // Lanes compute `i & 1` for nothing, unless memory is indexed that way.
  bool isIndexed = llvm::any_of(
      referencesIn(loop.operation()), [&](const Reference &access) {
        return loop.defines(access.address.substitute(loop.counter(), 0));
      });
  loop.body().walk([&](Operation *op) {
    if (std::optional<Division> division = Division::of(op, loop);
        division && division->isRemainder &&
        (isIndexed || !llvm::isPowerOf2_64(division->divisor)))
      period = std::lcm(period, division->divisor);
  });
  return period <= longestPeriod ? period : 1;
}

Loop unrollPeriod(Loop loop, int64_t period) {
  SmallVector<std::pair<Operation *, Division>> divisions;
  loop.body().walk([&](Operation *op) {
    if (std::optional<Division> division = Division::of(op, loop);
        division && period % division->divisor == 0)
      divisions.emplace_back(op, *division);
  });
  return splitOff(
      loop, period, [&](Builder &builder, Value first, ValueRange inits) {
        Values carried(inits);
        Value group = first.getDefiningOp()->getOperand(0);
        for (int64_t phase = 0; phase < period; ++phase) {
          IRMapping copies;
          copies.map(loop.counter(), builder.add(first, builder.i64(phase)));
          copies.map(loop.carried(), carried);
          Values folded;
          for (const auto &[op, division] : divisions) {
            Polynomial whole = division.dividend.substitute(
                loop.counter(), Polynomial::symbol(group) * period + phase);
            int64_t rest = whole.constantTerm() % division.divisor;
            Polynomial result =
                division.isRemainder
                    ? rest
                    : *(whole - rest).dividedBy({division.divisor, {}});
            folded.push_back(builder.resize(
                result.build(builder), bitsOf(op->getResult(0).getType())));
          }
          for (Operation &op : loop.body().without_terminator())
            builder.clone(op, copies);
          for (auto [division, value] : zip(divisions, folded)) {
            copies.lookup(division.first->getResult(0))
                .replaceAllUsesWith(value);
            copies.map(division.first->getResult(0), value);
          }
          carried = llvm::map_to_vector(loop.yielded(), [&](Value v) {
            return copies.lookupOrDefault(v);
          });
        }
        return carried;
      });
}

} // namespace weft
