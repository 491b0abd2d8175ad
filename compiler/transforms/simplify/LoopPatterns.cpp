// Canonical forms of `weft.loop`.
#include "compiler/analysis/Loop.h"
#include "compiler/transforms/simplify/Patterns.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {
namespace {

/// Drops carried values that never change, or that nothing uses.
LogicalResult dropIdleCarried(LoopOp op, PatternRewriter &rewriter) {
  Loop loop(op);
  auto isIdle = [&](Value carried) {
    Value next = loop.nextOf(carried);
    return next == carried || next == loop.initOf(carried) ||
           (carried.use_empty() && loop.resultOf(carried).use_empty());
  };
  if (llvm::none_of(loop.carried(), isIdle))
    return failure();
  Values kept = llvm::filter_to_vector(Values(loop.carried()),
                                       [&](Value v) { return !isIdle(v); });
  auto replacement = rewriter.create<LoopOp>(
      op.getLoc(), op.getLimit(),
      llvm::map_to_vector(kept, [&](Value v) { return loop.initOf(v); }));
  replacement->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  Block *body = replacement.getBody();
  Values arguments{body->getArgument(0)}, results(loop.inits());
  llvm::append_range(arguments, loop.inits());
  for (auto [i, carried] : enumerate(kept)) {
    unsigned position = cast<BlockArgument>(carried).getArgNumber();
    body->getArgument(i + 1).setLoc(carried.getLoc());
    arguments[position] = body->getArgument(i + 1);
    results[position - 1] = replacement.getResult(i);
  }
  Values next =
      llvm::map_to_vector(kept, [&](Value v) { return loop.nextOf(v); });
  auto terminator = cast<NextOp>(loop.body().getTerminator());
  rewriter.modifyOpInPlace(terminator,
                           [&] { terminator.getValuesMutable().assign(next); });
  rewriter.mergeBlocks(&loop.body(), body, arguments);
  rewriter.replaceOp(op, results);
  return success();
}

/// A loop with a limit and no other way out is an `scf.for`.
LogicalResult dropExit(LoopOp op, PatternRewriter &rewriter) {
  Loop loop(op);
  if (!op.getLimit() || constantOf(loop.more()) != -1)
    return failure();
  Location location = op.getLoc();
  auto counted = rewriter.create<scf::ForOp>(
      location, rewriter.create<arith::ConstantIntOp>(location, 0, 64),
      op.getLimit(), rewriter.create<arith::ConstantIntOp>(location, 1, 64),
      loop.inits(), [](OpBuilder &, Location, Value, ValueRange) {});
  counted->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  for (auto [from, to] : zip(loop.carried(), counted.getRegionIterArgs()))
    to.setLoc(from.getLoc());
  Operation *terminator = loop.body().getTerminator();
  rewriter.setInsertionPoint(terminator);
  rewriter.replaceOpWithNewOp<scf::YieldOp>(terminator, loop.yielded());
  rewriter.mergeBlocks(&loop.body(), counted.getBody(),
                       counted.getBody()->getArguments());
  rewriter.replaceOp(op, counted.getResults());
  return success();
}

/// `do { ... } while (0)` is no loop.
LogicalResult inlineSingleTrip(LoopOp op, PatternRewriter &rewriter) {
  Loop loop(op);
  if (op.getLimit() || constantOf(loop.more()) != 0)
    return failure();
  Values arguments{rewriter.create<arith::ConstantIntOp>(op.getLoc(), 0, 64)};
  llvm::append_range(arguments, loop.inits());
  auto terminator = cast<NextOp>(loop.body().getTerminator());
  rewriter.inlineBlockBefore(&loop.body(), op, arguments);
  Values results(terminator.getValues());
  rewriter.eraseOp(terminator);
  rewriter.replaceOp(op, results);
  return success();
}

} // namespace

void addLoopPatterns(RewritePatternSet &patterns) {
  patterns.add(dropIdleCarried).add(dropExit).add(inlineSingleTrip);
}

} // namespace weft
