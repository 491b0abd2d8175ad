// Permutation and strip mining, and the clean-ups that other orders need.
#include "compiler/analysis/Shape.h"
#include "compiler/transforms/schedule/Schedule.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace weft {

bool isPlain(Loop loop) {
  return loop && isa<scf::ForOp>(loop.operation()) && loop.carried().empty();
}

Loop soleLoopIn(Loop outer) {
  Operation *last = outer.body().getTerminator()->getPrevNode();
  for (Operation &op : outer.body().without_terminator())
    if (&op != last && (op.getNumRegions() != 0 ||
                        !(isMemoryEffectFree(&op) || isa<LoadOp>(op))))
      return Loop();
  return Loop(isa_and_present<scf::ForOp>(last) ? last : nullptr);
}

SmallVector<Loop> perfectNest(Loop outer) {
  SmallVector<Loop> nest;
  for (Loop loop = outer; isPlain(loop); loop = soleLoopIn(loop))
    nest.push_back(loop);
  return nest;
}

bool canPermute(ArrayRef<Loop> nest, ArrayRef<Loop> order) {
  return llvm::none_of(llvm::seq(order.size()), [&](size_t depth) {
    return Polynomial::of(order[depth].trips()).mentions([&](Value symbol) {
      return nest.front().defines(symbol) &&
             !llvm::is_contained(order.take_front(depth),
                                 Loop::withCounter(symbol));
    });
  });
}

Loop permute(ArrayRef<Loop> nest, ArrayRef<Loop> order) {
  Builder builder(nest.front().operation());
  IRMapping mapping;
  Loop outermost;
  for (auto [depth, loop] : enumerate(order)) {
    Value trips = Polynomial::of(loop.trips()).build(builder, [&](Value v) {
      return mapping.lookupOrDefault(v);
    });
    Loop moved(
        builder.forLoop(trips, {}, [](Value, ValueRange) { return Values(); }));
    moved->setLoc(loop->getLoc());
    moved->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
    // That was known only for one iteration of each loop around it at a time.
    if (llvm::any_of(order.drop_front(depth), [&](Loop later) {
          return later->isProperAncestor(loop.operation());
        }))
      moved->removeAttr(attr::independent);
    mapping.map(loop.counter(), moved.counter());
    builder.setInsertionPointToStart(&moved.body());
    outermost = outermost ? outermost : moved;
  }
  for (Loop loop : nest)
    for (Operation &op : loop.body().without_terminator())
      if (!llvm::is_contained(nest, Loop(&op)))
        builder.clone(op, mapping);
  nest.front()->erase();
  return outermost;
}

Loop onlyInnerLoop(Loop outer) {
  SmallVector<Loop> nest = perfectNest(outer);
  return nest.size() > 1 && canPermute(nest, {nest[1], outer}) ? nest[1]
                                                               : Loop();
}

Loop interchange(Loop outer) {
  Loop inner = onlyInnerLoop(outer);
  return permute({outer, inner}, {inner, outer});
}

Strips::Strips(Loop scope, Value trips, int64_t size) {
  Builder builder(scope.operation());
  Value width = builder.i64(size);
  Value count = builder.div(builder.add(trips, builder.i64(size - 1)), width);
  loop = Loop(builder.forLoop(count, {}, [&](Value strip, ValueRange) {
    first = builder.mul(strip, width);
    length = builder.min(builder.sub(trips, first), width);
    scope->moveBefore(builder.getBlock(), builder.getBlock()->end());
    return Values();
  }));
  loop->setAttr(stripsAttr, builder.getI64IntegerAttr(size));
}

Loop stripMine(Loop loop, int64_t size) {
  Strips strips(loop, loop.trips(), size);
  restrictTo(loop, strips.first, strips.length);
  return strips.loop;
}

void cancelTrips(Operation *root) {
  root->walk([](scf::ForOp loop) {
    Builder builder(loop);
    loop.setUpperBound(Polynomial::of(loop.getUpperBound()).build(builder));
  });
}

/// Whether `branch` tests just that the loops directly in it run.
static bool isProtection(scf::IfOp branch) {
  auto test = branch.getCondition().getDefiningOp<arith::CmpIOp>();
  auto loops = branch.thenBlock()->getOps<scf::ForOp>();
  if (!test || loops.empty() ||
      (branch.elseBlock() && !branch.elseBlock()->without_terminator().empty()))
    return false;
  Value low = test.getLhs(), high = test.getRhs();
  if (test.getPredicate() == Builder::Predicate::sgt)
    std::swap(low, high);
  else if (test.getPredicate() != Builder::Predicate::slt)
    return false;
  return constantOf(low) == 0 && llvm::all_of(loops, [&](scf::ForOp loop) {
           return loop.getUpperBound() == high;
         });
}

static void dissolve(scf::IfOp branch) {
  Builder builder(branch);
  Value runs = branch.getCondition();
  for (Operation &op :
       make_early_inc_range(branch.thenBlock()->without_terminator())) {
    if (isa<scf::ForOp>(op) || isPure(&op)) {
      op.moveBefore(branch);
      continue;
    }
    Values zeros = llvm::map_to_vector(
        op.getResultTypes(), [&](Type type) { return builder.zero(type); });
    Values results = builder.when(runs, zeros, [&] {
      op.moveBefore(builder.getBlock(), builder.getBlock()->end());
      return Values(op.getResults());
    });
    for (auto [from, to] : zip(op.getResults(), results))
      from.replaceAllUsesExcept(to, op.getNextNode());
  }
  for (OpResult result : branch.getResults())
    result.replaceAllUsesWith(builder.select(
        runs, branch.thenYield().getOperand(result.getResultNumber()),
        branch.elseYield().getOperand(result.getResultNumber())));
  branch.erase();
}

void unprotect(Operation *root) {
  root->walk([](Operation *op) {
    auto branch = dyn_cast<scf::IfOp>(op);
    if (isa<AllocaOp>(op) && op->use_empty())
      op->erase();
    else if (branch && isProtection(branch) &&
             branch.thenBlock()->getOps<AllocaOp>().empty())
      dissolve(branch);
  });
}

void storeLast(Block &block) {
  SmallVector<Reference, 0> all = referencesIn(block.getParentOp()), stores;
  auto isSimple = [&](const Reference &own) {
    return own.op->getBlock() == &block && !own.access.mask &&
           llvm::all_of(all, [&](const Reference &other) {
             return !(own.address - other.address).asConstant() ||
                    isSamePlace(own, other) || !mayOverlap(own, other);
           });
  };
  if (!llvm::all_of(all, isSimple))
    return;
  for (const Reference &reference : all) {
    auto *last = llvm::find_if(stores, [&](const Reference &store) {
      return isSamePlace(store, reference);
    });
    if (last == stores.end()) {
      if (reference.isWrite())
        stores.push_back(reference);
    } else if (reference.isWrite()) {
      std::exchange(*last, reference).op->erase();
    } else {
      reference.op->getResult(0).replaceAllUsesWith(
          Reference::of(last->op)->access.data);
      reference.op->erase();
    }
  }
  for (const Reference &store : stores)
    store.op->moveBefore(block.getTerminator());
}

void computeEagerly(Block &block) {
  for (Operation &op : make_early_inc_range(block.without_terminator())) {
    Operation *last = nullptr;
    for (Value operand : op.getOperands())
      if (Operation *source = operand.getDefiningOp();
          source && source->getBlock() == &block &&
          (!last || last->isBeforeInBlock(source)))
        last = source;
    if (last && op.getNumRegions() == 0 && isPure(&op))
      op.moveAfter(last);
  }
}

} // namespace weft
