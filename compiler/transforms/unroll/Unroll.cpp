// Unrolls counted loops.
#include "compiler/transforms/unroll/Unroll.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {
namespace {

Values runIterations(Builder &builder, Loop loop, Value first, int64_t count,
                     Values carried) {
  for (int64_t i = 0; i < count; ++i) {
    carried.insert(carried.begin(), builder.add(first, builder.i64(i)));
    carried = builder.inlineCopy(loop.body(), carried);
  }
  return carried;
}

} // namespace

Loop splitOff(Loop loop, int64_t factor,
              function_ref<Values(Builder &, Value, ValueRange)> group) {
  Builder builder(loop.operation());
  Value size = builder.i64(factor);
  Value groups = builder.div(loop.trips(), size);
  Operation *main = builder.forLoop(
      groups, loop.inits(), [&](Value counter, ValueRange carried) {
        return group(builder, builder.mul(counter, size), carried);
      });
  main->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
  cast<scf::ForOp>(loop.operation())
      .getInitArgsMutable()
      .assign(main->getResults());
  skipIterations(loop, builder.mul(builder.max(groups, builder.i64(0)), size));
  return Loop(main);
}

void unrollFully(Loop loop) {
  Builder builder(loop.operation());
  loop->replaceAllUsesWith(runIterations(builder, loop, builder.i64(0),
                                         *loop.constantTrips(), loop.inits()));
  loop->erase();
}

void skipIterations(Loop loop, Value first) {
  Builder builder(loop.operation());
  cast<scf::ForOp>(loop.operation())
      .setUpperBound(builder.sub(loop.trips(), first));
  builder.setInsertionPointToStart(&loop.body());
  Value shifted = builder.create<arith::AddIOp>(first, loop.counter());
  loop.counter().replaceAllUsesExcept(shifted, shifted.getDefiningOp());
}

Loop unroll(Loop loop, int64_t factor) {
  return splitOff(loop, factor,
                  [&](Builder &builder, Value first, ValueRange carried) {
                    return runIterations(builder, loop, first, factor, carried);
                  });
}

} // namespace weft
