// Unrolls counted loops.
#include "compiler/transforms/unroll/Unroll.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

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

/// Clones a block once for each mapping, side by side.
class Jammer {
public:
  Jammer(Builder &builder, MutableArrayRef<IRMapping> copies)
      : builder(builder), copies(copies) {}

  Values clone(Block &block) {
    for (Operation &op : block.without_terminator()) {
      if (!Loop(&op) && Loop::inside(&op).empty())
        for (IRMapping &copy : copies)
          builder.clone(op, copy);
      else
        distribute(op.getResults(), share(&op)->getResults());
    }
    return gather(block.getTerminator()->getOperands());
  }

private:
  Values gather(ValueRange values) {
    Values all;
    for (IRMapping &copy : copies)
      for (Value value : values)
        all.push_back(copy.lookupOrDefault(value));
    return all;
  }

  void distribute(ValueRange from, ValueRange all) {
    for (auto [i, copy] : enumerate(copies))
      copy.map(from, all.slice(i * from.size(), from.size()));
  }

  Operation *share(Operation *op) {
    if (Loop loop{op}) {
      Operation *shared = builder.forLoop(
          copies[0].lookupOrDefault(loop.trips()), gather(loop.inits()),
          [&](Value counter, ValueRange carried) {
            for (IRMapping &copy : copies)
              copy.map(loop.counter(), counter);
            distribute(loop.carried(), carried);
            return clone(loop.body());
          });
      shared->setLoc(op->getLoc());
      shared->setDiscardableAttrs(op->getDiscardableAttrDictionary());
      return shared;
    }
    auto branch = cast<scf::IfOp>(op);
    SmallVector<Type> types;
    for (size_t i = 0; i < copies.size(); ++i)
      llvm::append_range(types, op->getResultTypes());
    auto shared = builder.create<scf::IfOp>(
        types, copies[0].lookupOrDefault(branch.getCondition()));
    OpBuilder::InsertionGuard guard(builder);
    for (auto [from, to] : zip(op->getRegions(), shared->getRegions()))
      if (!from.empty()) {
        builder.createBlock(&to);
        builder.create<scf::YieldOp>(clone(from.front()));
      }
    return shared;
  }

  Builder &builder;
  MutableArrayRef<IRMapping> copies;
};

/// Whether `value` is the same in every iteration of `outer`.
bool isShared(Value value, Loop outer) {
  if (!outer.defines(value))
    return true;
  if (Loop inner = Loop::withCounter(value))
    return inner != outer;
  Operation *op = value.getDefiningOp();
  return op && op->getNumRegions() == 0 && isPure(op) &&
         llvm::all_of(op->getOperands(),
                      [&](Value operand) { return isShared(operand, outer); });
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

bool canJam(Loop loop) {
  return !loop.more() && loop.carried().empty() &&
         !loop->walk([&](Operation *op) {
                if (op == loop.operation() ||
                    (!Loop(op) && Loop::inside(op).empty()))
                  return WalkResult::advance();
                Value control =
                    isa<scf::IfOp>(op) ? op->getOperand(0) : Loop(op).trips();
                return isa<LoopOp>(op) || !isShared(control, loop)
                           ? WalkResult::interrupt()
                           : WalkResult::advance();
              })
              .wasInterrupted();
}

Loop unrollAndJam(Loop loop, int64_t factor) {
  return splitOff(loop, factor, [&](Builder &builder, Value first, ValueRange) {
    SmallVector<IRMapping> copies(factor);
    for (auto [i, copy] : enumerate(copies))
      copy.map(loop.counter(),
               builder.add(first, builder.i64(static_cast<int64_t>(i))));
    return Jammer(builder, copies).clone(loop.body());
  });
}

} // namespace weft
