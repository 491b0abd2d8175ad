// Ends a loop as soon as a flag turns the rest of it into nothing.
//
//   loop carry(%found) { if !%found { A }; next !%found, %f }
//     ->  guard !%found; loop { A; next !%f, %f }
#include "compiler/analysis/Conditions.h"
#include "compiler/analysis/Induction.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/raise/Steps.h"
#include "compiler/transforms/simplify/Rebuild.h"

using namespace mlir;

namespace weft {
namespace {

/// A carried value, and a comparison of it that keeps the loop at work.
class Flag {
public:
  Flag(Value carried, arith::CmpIOp test, bool holds)
      : loop(Loop::carrying(carried)), carried(carried), test(test),
        holds(holds) {
    stopped.assume(test, !holds);
  }

  bool isLatched() {
    return isSetByChoice() &&
           (!loop.more() || stopped.decide(loop.more()) == false) &&
           llvm::all_of(loop.carried(), [&](Value v) { return stays(v); }) &&
           !loop.body()
                .walk([&](Operation *op) {
                  return isHarmless(op) ? WalkResult::advance()
                                        : WalkResult::interrupt();
                })
                .wasInterrupted();
  }

  bool moveToExit() {
    Guards guards(loop.operation());
    Value init = loop.initOf(carried);
    if (guards.nest().defines(init) || guards.nest().defines(test.getRhs()) ||
        !guards.require(testOn(guards.builder(), init),
                        nameOf(carried) + " lets the loop start"))
      return false;
    Value goesOn =
        testAfter(*loop.body().getTerminator(), loop.nextOf(carried));
    if (!loop.more())
      loop = withExit(loop);
    auto next = cast<NextOp>(loop.body().getTerminator());
    next.getMoreMutable().set(Builder(next).both(next.getMore(), goesOn));
    test.replaceAllUsesWith(Builder(loop.operation()).boolean(holds));
    return true;
  }

private:
  static Value bitBehind(Value value) {
    auto extension = value.getDefiningOp<arith::ExtUIOp>();
    return extension && extension.getIn().getType().isInteger(1)
               ? extension.getIn()
               : Value();
  }

  /// A counter or a number that converges is better tested where it is.
  bool isSetByChoice() {
    Conditions working(loop.more());
    working.assume(test, holds);
    Value next = working.resolve(loop.nextOf(carried));
    return Choice::of(next) || bitBehind(next) ||
           isa_and_present<arith::OrIOp, arith::AndIOp>(next.getDefiningOp());
  }

  bool stays(Value value) {
    Value next = stopped.resolve(loop.nextOf(value));
    if (next == value)
      return true;
    // `ok = ok && p` assigns what the flag already is.

    using Predicate = arith::CmpIPredicate;
    return value == carried && bitBehind(next) &&
           constantOf(test.getRhs()) == 0 &&
           test.getPredicate() <= Predicate::ne &&
           stopped.decide(bitBehind(next)) ==
               (holds == (test.getPredicate() == Predicate::eq));
  }

  /// Whether `op` has no effect once the loop has stopped.
  bool isHarmless(Operation *op) const {
    if (op->getNumRegions() != 0 || op->hasTrait<OpTrait::IsTerminator>() ||
        wouldOpBeTriviallyDead(op))
      return true;
    for (; op->getParentOp() != loop.operation(); op = op->getParentOp())
      if (auto branch = dyn_cast<scf::IfOp>(op->getParentOp()))
        if (stopped.decide(branch.getCondition()) ==
            (op->getBlock() != branch.thenBlock()))
          return true;
    return false;
  }

  Value testOn(Builder &builder, Value value) {
    if (Operation *cast = test.getLhs().getDefiningOp())
      value = builder.resize(value, bitsOf(test.getLhs().getType()),
                             isa<arith::ExtSIOp>(cast));
    Value outcome = builder.compare(test.getPredicate(), value, test.getRhs());
    return holds ? outcome : builder.invert(outcome);
  }

  /// The test of a next value, which does not look at the present one.
  Value testAfter(Operation &place, Value value) {
    Builder builder(&place);
    if (value == carried)
      return builder.boolean(true);
    std::optional<Choice> choice = Choice::of(value);
    if (!choice || !loop.defines(value) || budget-- <= 0)
      return testOn(builder, value);
    auto branch = value.getDefiningOp<scf::IfOp>();
    if (!branch)
      return testSelected(place, *choice);
    if (branch->getBlock() != place.getBlock())
      return testOn(builder, value);
    auto extended = cast<scf::IfOp>(addResults(branch, builder.getI1Type()));
    appendYielded(*extended.thenBlock(),
                  testAfter(*extended.thenYield(), choice->ifTrue));
    appendYielded(*extended.elseBlock(),
                  testAfter(*extended.elseYield(), choice->ifFalse));
    return extended.getResults().back();
  }

  Value testSelected(Operation &place, const Choice &choice) {
    auto arm = [&](Value value) {
      Builder builder(&place);
      return value == carried || value.getDefiningOp<arith::SelectOp>()
                 ? testAfter(place, value)
                 : testOn(builder, value);
    };
    Value ifTrue = arm(choice.ifTrue), ifFalse = arm(choice.ifFalse);
    return Builder(&place).select(choice.condition, ifTrue, ifFalse);
  }

  Loop loop;
  Value carried;
  arith::CmpIOp test;
  bool holds;
  Conditions stopped;
  int budget = 16;
};

} // namespace

bool exitOnFlag(Loop loop) {
  if (!loop.isInnermost())
    return false;
  SmallVector<arith::CmpIOp> tests;
  loop.body().walk([&](arith::CmpIOp test) { tests.push_back(test); });
  for (arith::CmpIOp test : tests) {
    Value carried = carriedBehind(test.getLhs());
    if (!carried || Loop::carrying(carried) != loop ||
        loop.defines(test.getRhs()) || Induction::of(carried))
      continue;
    for (bool holds : {true, false})
      if (Flag flag(carried, test, holds);
          flag.isLatched() && flag.moveToExit())
        return true;
  }
  return false;
}

} // namespace weft
