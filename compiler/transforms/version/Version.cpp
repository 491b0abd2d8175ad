// Puts a loop under a branch, beside a copy that knows the branch's outcome.
//
//   for { x[i * inc] }  ->  if (inc == 1) for { x[i] } else for { x[i * inc] }
#include "compiler/transforms/version/Version.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace weft {

/// `value`, computed again if it depends on what `known` replaces.
static Value recompute(Builder &builder, Value value, IRMapping &known,
                       unsigned depth = 0) {
  constexpr unsigned maxDepth = 32;
  Operation *op = value.getDefiningOp();
  if (known.contains(value) || !op || op->getNumRegions() != 0 || !isPure(op) ||
      depth > maxDepth)
    return known.lookupOrDefault(value);
  bool changes = false;
  for (Value operand : op->getOperands())
    changes |= recompute(builder, operand, known, depth + 1) != operand;
  if (changes)
    builder.clone(*op, known);
  else
    known.map(value, value);
  return known.lookup(value);
}

static void assumeIn(Loop loop, ValueRange subjects, int64_t value) {
  Builder builder(loop.operation());
  IRMapping known;
  for (Value subject : subjects)
    known.map(subject, builder.integer(subject.getType(), value));
  loop->walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands())
      if (!loop.defines(use.get()))
        use.set(recompute(builder, use.get(), known));
  });
}

Loop versionIf(Loop loop, Value condition) {
  Builder builder(loop.operation());
  auto branch = builder.create<scf::IfOp>(loop->getResultTypes(), condition,
                                          /*addThenBlock=*/true,
                                          /*addElseBlock=*/true);
  loop->replaceAllUsesWith(branch.getResults());
  builder.setInsertionPointToEnd(branch.thenBlock());
  Loop copy(builder.clone(*loop.operation()));
  builder.create<scf::YieldOp>(copy->getResults());
  builder.setInsertionPointToEnd(branch.elseBlock());
  loop->moveBefore(builder.create<scf::YieldOp>(loop->getResults()));
  return copy;
}

Loop versionFor(Loop loop, ValueRange subjects, int64_t value) {
  Builder builder(loop.operation());
  Value condition;
  for (Value subject : subjects)
    condition = builder.both(
        condition, builder.compare(Builder::Predicate::eq, subject,
                                   builder.integer(subject.getType(), value)));
  Loop copy = versionIf(loop, condition);
  assumeIn(copy, subjects, value);
  return copy;
}

/// A select costs little, unless it hides an address or a recurrence.
static bool gainsFromOutcome(Operation *op) {
  if (isa<arith::SelectOp>(op))
    return op->getResult(0).getType().isInteger() ||
           llvm::any_of(op->getUsers(), llvm::IsaPred<scf::YieldOp, NextOp>);
  return isa<scf::IfOp, arith::AndIOp, arith::OrIOp>(op);
}

Loop unswitch(Loop loop) {
  Value condition;
  loop.body().walk<WalkOrder::PreOrder>([&](Operation *op) {
    for (Value operand : op->getOperands())
      if (!condition && operand.getType().isInteger(1) &&
          !loop.defines(operand) && !constantOf(operand) &&
          gainsFromOutcome(op))
        condition = operand;
  });
  if (!condition)
    return Loop();
  Loop copy = versionIf(loop, condition);
  // One case of a `switch` rules out the others.
  if (auto test = condition.getDefiningOp<arith::CmpIOp>();
      test && test.getPredicate() == Builder::Predicate::eq &&
      constantOf(test.getRhs()))
    assumeIn(copy, test.getLhs(), *constantOf(test.getRhs()));
  assumeIn(copy, condition, 1);
  assumeIn(loop, condition, 0);
  return copy;
}

} // namespace weft
