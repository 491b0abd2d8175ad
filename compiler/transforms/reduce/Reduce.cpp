// Restates integer reductions in ways that cost lanes less.
#include "compiler/transforms/reduce/Reduce.h"

#include "compiler/analysis/Ranges.h"
#include "compiler/analysis/Reference.h"
#include "compiler/transforms/simplify/Rebuild.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace weft {
namespace {

/// The `x` of `carried = carried op x`, in integers.
OpOperand *termOf(Loop loop, Value carried) {
  Operation *op = loop.nextOf(carried).getDefiningOp();
  if (!op || op->getNumOperands() != 2 ||
      !op->hasTrait<OpTrait::IsCommutative>() ||
      !carried.getType().isInteger() ||
      llvm::count(op->getOperands(), carried) != 1)
    return nullptr;
  return &op->getOpOperand(op->getOperand(0) == carried ? 1 : 0);
}

/// Nothing in the loop sees it, so only its result matters.
bool isPrivate(Loop loop, Value carried) {
  return carried.hasOneUse() && loop.nextOf(carried).hasOneUse();
}

void setInit(Loop loop, Value carried, Value init) {
  cast<LoopLikeOpInterface>(loop.operation())
      .getTiedLoopInit(cast<BlockArgument>(carried))
      ->set(init);
}

/// a += x; b += a  ->  b starts n * a higher; a += x; b += (n - i) * x
void weighTerms(Loop loop, Value outer) {
  OpOperand *sum = termOf(loop, outer);
  if (!sum || !isa<arith::AddIOp>(sum->getOwner()) || !isPrivate(loop, outer))
    return;
  for (Value inner : loop.carried()) {
    OpOperand *term = termOf(loop, inner);
    Value next = loop.nextOf(inner);
    if (!term || !isa<arith::AddIOp>(term->getOwner()) ||
        (sum->get() != inner && sum->get() != next) ||
        inner.getNumUses() + next.getNumUses() != 3)
      continue;
    unsigned bits = bitsOf(outer.getType());
    Builder builder(loop.operation());
    Value trips = builder.max(loop.trips(), builder.i64(0));
    setInit(
        loop, outer,
        builder.add(loop.initOf(outer), builder.mul(builder.resize(trips, bits),
                                                    loop.initOf(inner))));
    Value first = builder.sub(trips, builder.i64(sum->get() == inner ? 1 : 0));
    sum->getOwner()->moveBefore(loop.body().getTerminator());
    builder.setInsertionPoint(sum->getOwner());
    Value weight = builder.sub(builder.resize(first, bits),
                               builder.resize(loop.counter(), bits));
    sum->set(builder.mul(weight, term->get()));
    return;
  }
}

/// if (p && x < m) m = x  ->  if (p) m = min(m, x)
void separateExtreme(Loop loop, Value carried) {
  auto update = loop.nextOf(carried).getDefiningOp<arith::SelectOp>();
  auto both =
      update ? update.getCondition().getDefiningOp<arith::AndIOp>() : nullptr;
  if (!both || !both->hasOneUse() || update.getFalseValue() != carried ||
      !carried.getType().isInteger())
    return;
  for (unsigned own : {0U, 1U}) {
    auto test = both->getOperand(own).getDefiningOp<arith::CmpIOp>();
    if (!test || !test->hasOneUse() ||
        !llvm::is_contained(test->getOperands(), carried))
      continue;
    Builder builder(update);
    update.getTrueValueMutable().set(
        builder.select(test, update.getTrueValue(), carried));
    update.getConditionMutable().set(both->getOperand(1 - own));
    return;
  }
}

/// m = max(m, ext x)  ->  n = max(n, x), and m = max(m, ext n) afterwards
void narrowExtreme(Loop loop, Value carried) {
  OpOperand *term = termOf(loop, carried);
  if (!term || !isPrivate(loop, carried) ||
      !isa<arith::MinSIOp, arith::MaxSIOp, arith::MinUIOp, arith::MaxUIOp,
           arith::OrIOp, arith::XOrIOp>(term->getOwner()))
    return;
  Operation *op = term->getOwner();
  Ranges ranges;
  Value data = term->get();
  bool isSigned = ranges.min(data) < 0;
  unsigned bits = ranges.fits(data, 8, isSigned) ? 8 : 16;
  if (bits >= bitsOf(data.getType()) || !ranges.fits(data, bits, isSigned) ||
      (isSigned && isa<arith::MinUIOp, arith::MaxUIOp>(op)))
    return;

  Builder builder(loop.operation());
  auto combine = [&](Value lhs, Value rhs) {
    IRMapping operands;
    operands.map(op->getOperands(), ValueRange{lhs, rhs});
    return builder.clone(*op, operands)->getResult(0);
  };
  auto widen = [&](Value value) {
    return builder.resize(value, bitsOf(data.getType()), isSigned);
  };
  int64_t identity = isa<arith::MinSIOp, arith::MinUIOp>(op) ? ranges.max(data)
                     : isa<arith::OrIOp, arith::XOrIOp>(op)  ? 0
                                                             : ranges.min(data);
  Value ran = builder.less(builder.i64(0), loop.trips()),
        init = loop.initOf(carried);
  loop =
      addCarried(loop, builder.integer(builder.getIntegerType(bits), identity));
  Value narrow = loop.carried().back();
  builder.setInsertionPoint(op);
  appendYielded(loop.body(),
                builder.resize(combine(widen(narrow), data), bits));
  builder.setInsertionPointAfter(loop.operation());
  loop.resultOf(carried).replaceAllUsesWith(
      builder.select(ran, combine(init, widen(loop.resultOf(narrow))), init));
}

/// A loop that only remembers its last match runs backwards, and stops there.
void searchBackwards(Loop loop) {
  Value matches;
  for (Value carried : loop.carried()) {
    auto select = loop.nextOf(carried).getDefiningOp<arith::SelectOp>();
    if (!select || select.getFalseValue() != carried ||
        !isPrivate(loop, carried) ||
        (matches && matches != select.getCondition()))
      return;
    matches = select.getCondition();
  }
  auto canRunAhead = [&](Operation &op) {
    if (!isa<LoadOp>(op))
      return op.getNumRegions() == 0 && isPure(&op);
    Polynomial address = Reference::of(&op)->address;
    return address.coefficientOf(loop.counter()).asConstant() &&
           !loop.defines(address.substitute(loop.counter(), 0));
  };
  if (!matches || Loop::around(loop.operation()) ||
      !llvm::all_of(loop.body(), canRunAhead))
    return;
  loop = withExit(loop);
  auto next = cast<NextOp>(loop.body().getTerminator());
  next.getMoreMutable().set(Builder(next).invert(matches));
  Builder builder(&loop.body().front());
  Value last = builder.sub(loop.trips(), builder.i64(1));
  Value mirrored = builder.create<arith::SubIOp>(last, loop.counter());
  loop.counter().replaceAllUsesExcept(mirrored, mirrored.getDefiningOp());
}

std::optional<vector::CombiningKind> integerCombiner(Operation *op) {
  using Kind = vector::CombiningKind;
  return llvm::TypeSwitch<Operation *, std::optional<Kind>>(op)
      .Case([](arith::AddIOp) { return Kind::ADD; })
      .Case([](arith::OrIOp) { return Kind::OR; })
      .Case([](arith::MinSIOp) { return Kind::MINSI; })
      .Case([](arith::MaxSIOp) { return Kind::MAXSI; })
      .Case([](arith::MinUIOp) { return Kind::MINUI; })
      .Case([](arith::MaxUIOp) { return Kind::MAXUI; })
      .Default(std::optional<Kind>());
}

/// Whether `value` is only combined by `combine`, or passed on, until it has
/// gone round `loop`: whatever it lacks could then be added after the loop.
bool onlyAccumulates(Value value, OperationName combine, Loop loop,
                     Value &carried) {
  SetVector<Value> reached;
  reached.insert(value);
  for (size_t i = 0; i < reached.size(); ++i)
    for (OpOperand &use : reached[i].getUses()) {
      Operation *user = use.getOwner(), *parent = user->getParentOp();
      unsigned number = use.getOperandNumber();
      if (user->getName() == combine) {
        reached.insert(user->getResult(0));
      } else if (isa<scf::YieldOp>(user) && isa<scf::IfOp>(parent)) {
        reached.insert(parent->getResult(number));
      } else if (user == loop.body().getTerminator() &&
                 (!loop.more() || number > 0)) {
        Value next = loop.body().getArgument(number + (loop.more() ? 0 : 1));
        if (std::exchange(carried, next) && !reached.contains(next))
          return false;
        reached.insert(next);
      } else {
        return false;
      }
    }
  // Each path must pass the sum on exactly once.
  return carried && llvm::all_of(reached, [&](Value sum) {
           Operation *op = sum.getDefiningOp();
           auto isSum = [&](Value v) { return reached.contains(v); };
           if (sum == value || !op)
             return true;
           if (op->getName() == combine)
             return llvm::count_if(op->getOperands(), [&](Value v) {
                      return v != value && isSum(v);
                    }) == 1;
           unsigned number = cast<OpResult>(sum).getResultNumber();
           return llvm::all_of(op->getRegions(), [&](Region &arm) {
             Value passed = arm.front().getTerminator()->getOperand(number);
             return passed != value && isSum(passed);
           });
         });
}

/// Adds the lanes that `at` reduces to `partial`, and returns that sum as the
/// block of `partial` sees it.
Value accumulate(vector::ReductionOp at, Value partial) {
  Builder builder(at);
  Value sum = vector::makeArithReduction(builder, at.getLoc(), at.getKind(),
                                         partial, at.getVector());
  for (Block *block = at->getBlock(); block != partial.getParentBlock();) {
    auto branch =
        cast<scf::IfOp>(addResults(block->getParentOp(), sum.getType()));
    for (Block *arm : {branch.thenBlock(), branch.elseBlock()})
      appendYielded(*arm, arm == block ? sum : partial);
    sum = branch.getResults().back();
    block = branch->getBlock();
  }
  return sum;
}

void sink(vector::ReductionOp total) {
  Loop loop = Loop::around(total);
  Operation *user = total->hasOneUse() ? *total->user_begin() : nullptr;
  if (!loop || !user || user->getBlock() != total->getBlock() ||
      integerCombiner(user) != total.getKind())
    return;
  Value carried;
  if (!onlyAccumulates(total, user->getName(), loop, carried))
    return;
  Builder builder(loop.operation());
  Value none =
      builder.create<arith::ConstantOp>(*arith::getNeutralElement(user));
  loop = addCarried(loop,
                    builder.splat(none, lanesOf(total.getVector().getType())));
  appendYielded(loop.body(), accumulate(total, loop.carried().back()));
  total.replaceAllUsesWith(none);
  total->moveAfter(loop.operation());
  total.getVectorMutable().set(loop->getResults().back());
  Value result = loop.resultOf(carried);
  Builder after = Builder::after(total);
  Value whole = vector::makeArithReduction(after, total.getLoc(),
                                           total.getKind(), result, total);
  result.replaceAllUsesExcept(whole, whole.getDefiningOp());
}

} // namespace

void simplifyReductions(Loop loop) {
  if (loop.more())
    return;
  Block &body = loop.body();
  for (Value carried : Values(loop.carried())) {
    separateExtreme(Loop(body.getParentOp()), carried);
    weighTerms(Loop(body.getParentOp()), carried);
    narrowExtreme(Loop(body.getParentOp()), carried);
    deferLoads(Loop(body.getParentOp()), carried);
  }
  searchBackwards(Loop(body.getParentOp()));
}

void sinkHorizontalSums(Operation *kernel) {
  SmallVector<vector::ReductionOp> totals;
  kernel->walk([&](vector::ReductionOp total) {
    if (total.getType().isInteger() && !total.getAcc())
      totals.push_back(total);
  });
  llvm::for_each(totals, sink);
}

} // namespace weft
