// Brings every kind of loop and scalar access into the one form that the
// planner rewrites. It reads them through their interfaces.
#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Reference.h"
#include "compiler/transforms/affine/Affine.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {
namespace {

struct Range {
  Polynomial lower, upper, step;
};

std::vector<Range> rangesOf(Builder &builder, LoopLikeOpInterface op) {
  auto loop = dyn_cast<affine::AffineForOp>(*op);
  if (!loop) {
    std::vector<Range> ranges;
    auto read = [](OpFoldResult bound) {
      return Polynomial::of(cast<Value>(bound));
    };
    auto lowers = op.getLoopLowerBounds(), uppers = op.getLoopUpperBounds(),
         steps = op.getLoopSteps();
    for (auto [lower, upper, step] : zip(*lowers, *uppers, *steps))
      ranges.push_back({read(lower), read(upper), read(step)});
    return ranges;
  }
  auto bound = [&](AffineMap map, ValueRange operands, bool isUpper) {
    Value tightest;
    std::optional<SmallVector<Value, 8>> bounds =
        affine::expandAffineMap(builder, op.getLoc(), map, operands);
    for (Value value : *bounds)
      tightest = !tightest ? value
                 : isUpper ? builder.min(tightest, value)
                           : builder.max(tightest, value);
    return Polynomial::of(tightest);
  };
  return {{bound(loop.getLowerBoundMap(), loop.getLowerBoundOperands(), false),
           bound(loop.getUpperBoundMap(), loop.getUpperBoundOperands(), true),
           loop.getStepAsInt()}};
}

/// Builds a loop for each range, and the body of `op` in the innermost.
Values buildNest(Builder &builder, Operation *op, ArrayRef<Range> ranges,
                 Values arguments, ValueRange inits) {
  Block &body = op->getRegion(0).front();
  if (ranges.empty()) {
    llvm::append_range(arguments, inits);
    return builder.inlineCopy(body, arguments);
  }
  const Range &range = ranges.front();
  Value trips =
      builder.div((range.upper - range.lower + range.step - 1).build(builder),
                  range.step.build(builder));
  Operation *loop =
      builder.forLoop(trips, inits, [&](Value counter, ValueRange carried) {
        Value value = (range.lower + range.step * Polynomial::symbol(counter))
                          .build(builder);
        Type type = body.getArgument(arguments.size()).getType();
        arguments.push_back(type.isIndex()
                                ? builder.index(value)
                                : builder.resize(value, bitsOf(type)));
        return buildNest(builder, op, ranges.drop_front(), arguments, carried);
      });
  loop->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  for (auto [from, to] :
       zip(body.getArguments().take_back(inits.size()), Loop(loop).carried()))
    to.setLoc(from.getLoc());
  if (isa<scf::ParallelOp>(op))
    loop->setAttr(attr::independent, builder.getUnitAttr());
  return loop->getResults();
}

bool needsNormalizing(Operation *op) {
  if (isa<scf::ForOp>(op))
    return !Loop(op).counter().getType().isInteger(64) ||
           Loop(op).lower() != Polynomial(0) || Loop(op).step() != 1;
  return isa<affine::AffineForOp>(op) ||
         (isa<scf::ParallelOp>(op) && op->getNumResults() == 0);
}

} // namespace

void normalize(Operation *kernel) {
  for (const Reference &reference : referencesIn(kernel))
    if (reference.access.subscripts && reference.bytes != 0 &&
        reference.access.lanes.isScalar())
      reference.rebuild({});
  kernel->walk([](LoopLikeOpInterface op) {
    if (!needsNormalizing(op))
      return;
    Builder builder(op);
    op->replaceAllUsesWith(
        buildNest(builder, op, rangesOf(builder, op), {}, op.getInits()));
    op.erase();
  });
}

} // namespace weft
