// Interchange, distribution and strip mining.
#include "compiler/transforms/schedule/Schedule.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace weft {

static bool isPlain(Loop loop) {
  return loop && !loop.more() && loop.carried().empty();
}

Loop onlyInnerLoop(Loop outer) {
  Loop inner(outer.body().getTerminator()->getPrevNode());
  if (!isPlain(outer) || !isPlain(inner) || outer.defines(inner.trips()))
    return Loop();
  for (Operation &op : outer.body().without_terminator())
    if (&op != inner.operation() &&
        (op.getNumRegions() != 0 ||
         !(isMemoryEffectFree(&op) || isa<LoadOp>(op))))
      return Loop();
  return inner;
}

Loop interchange(Loop outer) {
  Loop inner = onlyInnerLoop(outer);
  auto takeOver = [](Operation *to, Loop from) {
    to->setLoc(from->getLoc());
    to->setDiscardableAttrs(from->getDiscardableAttrDictionary());
  };
  Builder builder(outer.operation());
  Operation *swapped =
      builder.forLoop(inner.trips(), {}, [&](Value innerCounter, ValueRange) {
        takeOver(
            builder.forLoop(outer.trips(), {},
                            [&](Value outerCounter, ValueRange) {
                              IRMapping mapping;
                              mapping.map(outer.counter(), outerCounter);
                              mapping.map(inner.counter(), innerCounter);
                              for (Block *body : {&outer.body(), &inner.body()})
                                for (Operation &op : body->without_terminator())
                                  if (&op != inner.operation())
                                    builder.clone(op, mapping);
                              return Values();
                            }),
            outer);
        return Values();
      });
  takeOver(swapped, inner);
  // That was known only for one iteration of the other loop at a time.
  swapped->removeAttr(attr::independent);
  outer->erase();
  return Loop(swapped);
}

std::optional<SmallVector<Loop>> distributeAround(Loop outer, Loop inner) {
  SmallVector<Reference, 0> all = referencesIn(outer.operation());
  // Anything else can be computed again by each part that needs it.
  auto isTied = [&](Operation &op) {
    return llvm::any_of(all,
                        [&](const Reference &own) {
                          return op.isAncestor(own.op) &&
                                 llvm::any_of(all, [&](const Reference &other) {
                                   return other.isWrite() &&
                                          mayAlias(own, other);
                                 });
                        }) ||
           (op.getNumRegions() != 0 || isa<AllocaOp, DomainErrorOp>(op));
  };
  auto partOf = [&](Operation *op) {
    op = outer.body().findAncestorOpInBlock(*op);
    return op == inner.operation()                  ? 1
           : op->isBeforeInBlock(inner.operation()) ? 0
                                                    : 2;
  };
  DenseMap<Operation *, int> parts;
  for (Operation &op : outer.body().without_terminator()) {
    auto isFromPart = [&](Value operand) {
      return parts.contains(operand.getDefiningOp());
    };
    if (!isTied(op) && llvm::none_of(op.getOperands(), isFromPart))
      continue;
    parts[&op] = partOf(&op);
    if (llvm::any_of(op.getUsers(), [&](Operation *user) {
          return partOf(user) != partOf(&op);
        }))
      return std::nullopt;
  }
  auto keepOnly = [&](int kept, const IRMapping &copies) {
    auto ops = llvm::to_vector(llvm::make_pointer_range(outer.body()));
    for (Operation *op : llvm::reverse(ops))
      if (parts.lookup_or(op, kept) != kept)
        copies.lookupOrDefault(op)->erase();
  };
  SmallVector<Loop> others;
  for (int part : {0, 2}) {
    if (!llvm::is_contained(llvm::make_second_range(parts), part))
      continue;
    IRMapping copies;
    Builder builder = part == 0 ? Builder(outer.operation())
                                : Builder::after(outer.operation());
    others.emplace_back(builder.clone(*outer.operation(), copies));
    keepOnly(part, copies);
  }
  keepOnly(1, {});
  return others;
}

Loop stripMine(Loop loop, int64_t size, Loop scope) {
  Builder builder(scope.operation());
  Value trips = loop.trips(), width = builder.i64(size);
  Value strips = builder.div(builder.add(trips, builder.i64(size - 1)), width);
  return Loop(builder.forLoop(strips, {}, [&](Value strip, ValueRange) {
    Value first = builder.mul(strip, width);
    cast<scf::ForOp>(loop.operation())
        .setUpperBound(builder.min(builder.sub(trips, first), width));
    scope->moveBefore(builder.getBlock(), builder.getBlock()->end());
    Builder inside(&loop.body().front());
    Value shifted = inside.create<arith::AddIOp>(first, loop.counter());
    loop.counter().replaceAllUsesExcept(shifted, shifted.getDefiningOp());
    return Values();
  }));
}

} // namespace weft
