// Runs the rows of a nest as one long row.
//
//   for y < h { for x < w { a[y*w + x] } }  ->  for i < h * w { a[i] }
#include "compiler/transforms/reroll/Reroll.h"

#include "compiler/analysis/Reference.h"
#include "compiler/transforms/version/Version.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {

/// Whether `value` ends up in nothing but addresses.
static bool onlyAddresses(Value value, DenseSet<Value> &seen) {
  return !seen.insert(value).second ||
         llvm::all_of(value.getUses(), [&](OpOperand &use) {
           Operation *user = use.getOwner();
           if (isa<LoadOp, StoreOp>(user))
             return &use == &user->getOpOperands().back();
           return isa<arith::AddIOp, arith::SubIOp, arith::MulIOp,
                      arith::ShLIOp, AdvanceOp>(user) &&
                  onlyAddresses(user->getResult(0), seen);
         });
}

/// The one loop in `outer`, if `outer` adds nothing to it but addresses.
static Loop rowOf(Loop outer) {
  SmallVector<Loop> loops = Loop::inside(outer.operation());
  if (loops.size() != 1 || outer.more())
    return Loop();
  Loop inner = loops[0];
  DenseSet<Value> seen;
  bool isPerfect =
      !inner.more() && !outer.defines(inner.trips()) &&
      llvm::equal(inner.inits(), outer.carried()) &&
      llvm::equal(inner->getResults(), outer.yielded()) &&
      llvm::all_of(outer.carried(), [](Value v) { return v.hasOneUse(); }) &&
      llvm::all_of(outer.body(),
                   [&](Operation &op) {
                     return &op == inner.operation() ||
                            (op.getNumRegions() == 0 && isPure(&op));
                   }) &&
      onlyAddresses(outer.counter(), seen) &&
      onlyAddresses(inner.counter(), seen);
  return isPerfect ? inner : Loop();
}

/// The gap after each array's rows, where it is not certain to be zero. Empty
/// if one of them is unlikely to be.
static std::optional<SmallVector<Polynomial>>
findGaps(Loop outer, Loop inner, const Polynomial &length) {
  SmallVector<Polynomial> gaps;
  for (const Reference &reference : referencesIn(inner.operation())) {
    Polynomial pitch = reference.address.coefficientOf(outer.counter());
    Polynomial stride = reference.address.coefficientOf(inner.counter());
    Polynomial gap = pitch - stride * length;
    if (!stride.asConstant() || outer.defines(pitch) ||
        reference.address.mentions([&](Value symbol) {
          return outer.defines(symbol) && !Loop::withCounter(symbol) &&
                 isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp,
                                 arith::ShLIOp, AdvanceOp>(
                     symbol.getDefiningOp());
        }))
      return std::nullopt;
    if (gap == 0 || llvm::is_contained(gaps, gap))
      continue;
    if (gap.terms().size() != 2 || gap.constantTerm() != 0)
      return std::nullopt;
    gaps.push_back(gap);
  }
  return gaps;
}

/// Since the counters make only addresses, a row that runs on covers the next.
static Loop merge(Loop outer, Loop inner) {
  Builder builder(outer.operation());
  Value none = builder.i64(0);
  auto row = cast<scf::ForOp>(inner.operation());
  row.setUpperBound(builder.mul(builder.max(outer.trips(), none),
                                builder.max(inner.trips(), none)));
  row->removeAttr(attr::independent);
  Values arguments{none};
  llvm::append_range(arguments, outer.inits());
  IRRewriter rewriter(builder);
  Operation *yield = outer.body().getTerminator();
  rewriter.inlineBlockBefore(&outer.body(), outer.operation(), arguments);
  yield->erase();
  rewriter.replaceOp(outer.operation(), row.getResults());
  return inner;
}

SmallVector<Loop> collapse(Loop nest) {
  Loop inner = rowOf(nest);
  if (!inner)
    return {};
  Polynomial length = Polynomial::of(inner.trips());
  unsigned merges = 1;
  // Rows further in, such as a pixel's channels, must have no gaps at all.
  while (Loop deeper = rowOf(inner)) {
    Polynomial width = Polynomial::of(deeper.trips());
    std::optional<SmallVector<Polynomial>> gaps =
        findGaps(inner, deeper, width);
    if (!gaps || !gaps->empty() || nest.defines(deeper.trips()))
      break;
    length = length * width;
    inner = deeper;
    ++merges;
  }
  std::optional<SmallVector<Polynomial>> gaps = findGaps(nest, inner, length);
  // Around inner loops, a second version would cost too much code.
  if (!gaps || (!gaps->empty() && !inner.isInnermost()))
    return {};
  Builder builder(nest.operation());
  Value isDense;
  for (const Polynomial &gap : *gaps)
    isDense = builder.both(isDense,
                           builder.compare(Builder::Predicate::eq,
                                           gap.build(builder), builder.i64(0)));
  Loop outer = isDense ? versionIf(nest, isDense) : nest;
  while (merges-- > 0)
    outer = merge(outer, Loop::inside(outer.operation())[0]);
  if (isDense)
    return {outer, nest};
  return {outer};
}

} // namespace weft
