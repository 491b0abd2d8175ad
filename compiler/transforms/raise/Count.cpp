// Works out in which iteration an exit test first fails. The loop then runs up
// to there with the test taken as true, and once more with it false:
//
//   loop { %c = %i < %n; if %c { A }; B; next %c }
//     ->  loop limit %n { A; B; next true }; B
#include "compiler/analysis/Conditions.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/raise/Steps.h"
#include "compiler/transforms/simplify/Rebuild.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace weft {
namespace {

using Predicate = arith::CmpIPredicate;

/// How much `value` grows in each iteration, modulo its type, if it is linear.
std::optional<Polynomial> slopeOf(Value value, Loop loop) {
  if (!loop.defines(value))
    return 0;
  if (bitsOf(value.getType()) == 64) {
    Polynomial whole = Polynomial::of(value);
    Polynomial slope = whole.coefficientOf(loop.counter());
    if (loop.defines(slope) ||
        loop.defines(whole.substitute(loop.counter(), 0)))
      return std::nullopt;
    return slope;
  }
  Operation *op = value.getDefiningOp();
  if (isa_and_present<arith::TruncIOp>(op))
    return slopeOf(op->getOperand(0), loop);
  if (!isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
    return std::nullopt;
  std::optional<Polynomial> lhs = slopeOf(op->getOperand(0), loop);
  if (isa<arith::MulIOp>(op)) {
    std::optional<int64_t> factor = constantOf(op->getOperand(1));
    return lhs && factor ? std::optional(*lhs * *factor) : std::nullopt;
  }
  std::optional<Polynomial> rhs = slopeOf(op->getOperand(1), loop);
  if (!lhs || !rhs)
    return std::nullopt;
  return isa<arith::AddIOp>(op) ? *lhs + *rhs : *lhs - *rhs;
}

/// A linear value that is compared with an invariant one while the loop goes
/// on.
class ExitTest {
public:
  ExitTest(Loop loop, arith::CmpIOp test, bool holds)
      : loop(loop), builder(loop.operation()), guards(loop.operation()),
        moving(test.getLhs()), bound(test.getRhs()) {
    Predicate predicate = holds ? test.getPredicate()
                                : arith::invertPredicate(test.getPredicate());
    auto is = [&](auto... options) { return ((predicate == options) || ...); };
    isInequality = is(Predicate::ne);
    isEquality = is(Predicate::eq);
    isSigned = predicate <= Predicate::sge;
    isInclusive =
        is(Predicate::sle, Predicate::sge, Predicate::ule, Predicate::uge);
    direction =
        is(Predicate::slt, Predicate::sle, Predicate::ult, Predicate::ule) ? 1
                                                                           : -1;
    if (!loop.defines(moving)) {
      std::swap(moving, bound);
      direction = -direction;
    }
  }

  /// The number of iterations in which it holds; negative means none.
  Value count() {
    if (isEquality || !readMoving() || !readBound())
      return {};
    start = Polynomial::of(
        widen(builder, valueInIteration(builder, moving, loop, builder.i64(0)),
              isMovingSigned));
    end = Polynomial::of(
        widen(builder, valueInIteration(builder, bound, loop, builder.i64(0)),
              isSigned));
    safe = guards.builder().boolean(true);
    if (bitsOf(bound.getType()) == 64)
      requireModest();
    Value trips = isInequality ? countToEqual() : countToPass();
    if (!trips ||
        !guards.require(safe, "the loop counter does not wrap around"))
      return {};
    return trips;
  }

private:
  bool readMoving() {
    isMovingSigned = isSigned;
    if (Operation *op = moving.getDefiningOp();
        isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(op)) {
      isMovingSigned = isa<arith::ExtSIOp>(op);
      moving = op->getOperand(0);
    }
    std::optional<Polynomial> found = slopeOf(moving, loop);
    if (!found || *found == 0 || !isFunctionOfCounter(moving, loop))
      return false;
    if (std::optional<int64_t> constant = found->asConstant();
        constant && isInequality)
      direction = *constant > 0 ? 1 : -1;
    stride = *found * direction;
    return stride.asConstant().value_or(1) > 0;
  }

  /// The bound may come to meet the moving value, as in `i < j; i++, j--`.
  bool readBound() {
    std::optional<Polynomial> slope = slopeOf(bound, loop);
    approach =
        slope ? slope->asConstant().value_or(direction) * -direction : -1;
    if (approach == 0)
      return !loop.defines(bound);
    return approach > 0 && !isInequality &&
           moving.getType() == bound.getType() &&
           isFunctionOfCounter(bound, loop);
  }

  void require(Value test) { safe = guards.all(safe, test); }

  bool hasOtherExit() const {
    return loop.trips() || Conditions(loop.more()).literals().size() > 1;
  }

  /// A pointer that missed its only bound would run out of its array.
  bool mustArrive() const {
    return moving.getDefiningOp<AdvanceOp>() && !hasOtherExit();
  }

  /// Keeps 64-bit differences from overflowing, and from depending on sign.
  void requireModest() {
    constexpr int64_t modest = int64_t{1} << 61;
    if (mustArrive() &&
        (isInequality || (start.mentions(rootOf(moving)) &&
                          !(end - start).mentions(rootOf(moving)))))
      return;
    if (mustArrive() && !guards.nest().defines(start) &&
        !guards.nest().defines(end)) {
      Builder &entry = guards.builder();
      Value signs = entry.createOrFold<arith::XOrIOp>(start.build(entry),
                                                      end.build(entry));
      return require(entry.less(entry.i64(-1), signs));
    }
    // From 0 upward, a bound beyond that would never be reached.
    if (start == 0 && stride == 1 && approach == 0 && direction > 0 &&
        !isInclusive && !hasOtherExit())
      return;
    for (const Polynomial &value : {start, end})
      require(guards.within(value, isSigned ? -modest : 0, modest));
    // An exit may come long before the bound, so addresses do not limit it.
    if (hasOtherExit())
      require(
          guards.nonNegative((int64_t{1} << 47) - (end - start) * direction));
  }

  /// Requires that `value`, going up or down, can hold `last`, where it stops.
  void requireRepresentable(Value value, const Polynomial &last, int64_t way) {
    unsigned bits = bitsOf(value.getType());
    auto cut = value.getDefiningOp<arith::TruncIOp>();
    if (cut && cut.hasNoSignedWrap() && isSigned && isMovingSigned)
      return;
    // A negative value would compare as a huge one.
    if (!isSigned && isMovingSigned)
      require(guards.nonNegative(start));
    if (way < 0 && !(isMovingSigned && isSigned))
      require(guards.nonNegative(last));
    else if (way < 0 && bits < 64)
      require(guards.nonNegative(last - llvm::minIntN(bits)));
    else if (bits < 64)
      require(guards.nonNegative(
          llvm::maxIntN(bits + (isMovingSigned ? 0 : 1)) - last));
  }

  Value countToPass() {
    Polynomial past = end + (isInclusive ? direction : 0);
    if (!stride.asConstant())
      require(guards.within(stride, 1, INT32_MAX));
    bool isPlain =
        stride == 1 && !isInclusive && moving.getType() == bound.getType();
    if (!isPlain)
      requireRepresentable(moving, past + (stride - 1) * direction, direction);
    if (approach > (isInclusive ? 0 : 1))
      requireRepresentable(bound, start - approach * direction, -direction);
    stride = stride + approach;
    Polynomial distance = (past - start) * direction;
    if (std::optional<int64_t> constant = stride.asConstant()) {
      // Whole strides divide out, and leave a polynomial.
      int64_t rest = distance.constantTerm();
      if (auto whole = (distance - rest).dividedBy({*constant, {}}))
        return (*whole + llvm::divideCeilSigned(rest, *constant))
            .build(builder);
    }
    return builder.div((distance + stride - 1).build(builder),
                       builder.max(stride.build(builder), builder.i64(1)));
  }

  /// A counter that starts past its bound gets there by wrapping around, which
  /// in 64 bits no program lives to see.
  Value countAround(const Polynomial &distance) {
    constexpr unsigned reachableBits = 62;
    safe = guards.builder().boolean(true);
    unsigned bits = std::min(bitsOf(moving.getType()), reachableBits);
    Value whole = distance.build(builder),
          most = builder.i64(llvm::maxIntN(bits + 1));
    return bits == reachableBits
               ? builder.createOrFold<arith::MinUIOp>(whole, most)
               : builder.both(whole, most);
  }

  Value countToEqual() {
    std::optional<int64_t> constant = stride.asConstant();
    if (!constant)
      return {};
    Polynomial distance = (end - start) * direction;
    std::optional<Polynomial> whole = distance.dividedBy({*constant, {}});
    if (mustArrive())
      return whole
                 ? whole->build(builder)
                 : builder.div(distance.build(builder), builder.i64(*constant));
    Value isAhead = guards.nonNegative(distance);
    if ((!isAhead || constantOf(isAhead) == 0) && *constant == 1 &&
        moving.getType() == bound.getType())
      return countAround(distance);
    require(isAhead);
    if (moving.getType() != bound.getType())
      requireRepresentable(moving, end, direction);
    if (whole)
      return whole->build(builder);
    if (guards.nest().defines(distance))
      return {};
    Builder &entry = guards.builder();
    Value total = distance.build(entry), divisor = entry.i64(*constant);
    Value trips = entry.div(total, divisor);
    require(entry.compare(Predicate::eq, entry.mul(trips, divisor), total));
    return trips;
  }

  Loop loop;
  Builder builder;
  Guards guards;
  Value moving, bound, safe;
  bool isEquality, isInequality, isSigned, isInclusive, isMovingSigned = true;
  int64_t direction, approach = 0;
  Polynomial start, end, stride;
};

/// Whether `test` decides nothing but whether the loop goes on.
bool onlyEndsLoop(Value test, Loop loop) {
  llvm::SetVector<Value> reached;
  reached.insert(test);
  for (size_t i = 0; i < reached.size(); ++i)
    for (OpOperand &use : reached[i].getUses()) {
      Operation *user = use.getOwner();
      if (user == loop.body().getTerminator() && use.getOperandNumber() == 0)
        continue;
      if (isa<scf::YieldOp>(user) && isa<scf::IfOp>(user->getParentOp()))
        reached.insert(user->getParentOp()->getResult(use.getOperandNumber()));
      else if (user->getNumRegions() == 0 && user->getNumResults() == 1 &&
               isPure(user))
        reached.insert(user->getResult(0));
      else
        return false;
    }
  return true;
}

/// Runs the iteration in which the test fails after the loop, unless another
/// exit was taken before.
Loop peelFailingIteration(Loop loop, Value test, bool holds, Value trips) {
  Builder before(loop.operation());
  Value failed = before.boolean(!holds);
  Value last = before.max(trips, before.i64(0));
  Value isReached = loop.trips() ? before.less(last, loop.trips()) : Value();
  loop = addCarried(loop, before.boolean(true));
  appendYielded(loop.body(), loop.more());

  Builder builder = Builder::after(loop.operation());
  SmallVector<SmallVector<OpOperand *>> uses;
  for (Value result : loop->getResults())
    uses.push_back(llvm::to_vector(llvm::make_pointer_range(result.getUses())));
  Values results = builder.when(
      builder.both(loop->getResults().back(), isReached), loop->getResults(),
      [&] {
        IRMapping mapping;
        mapping.map(loop.counter(), last);
        mapping.map(loop.carried(), loop->getResults());
        for (Operation &op : loop.body().without_terminator())
          builder.clone(op, mapping);
        Values next = llvm::map_to_vector(loop.yielded(), [&](Value value) {
          return value == test ? failed : mapping.lookupOrDefault(value);
        });
        mapping.lookup(test).replaceAllUsesWith(failed);
        return next;
      });
  for (auto [users, result] : zip(uses, results))
    for (OpOperand *use : users)
      use->set(result);
  return loop;
}

} // namespace

bool countLoop(Loop loop) {
  if (!loop.more())
    return false;
  Conditions goingOn(loop.more());
  for (auto [condition, holds] : goingOn.literals()) {
    auto test = condition.getDefiningOp<arith::CmpIOp>();
    if (!test || !loop.defines(condition))
      continue;
    Value trips = ExitTest(loop, test, holds).count();
    if (!trips)
      continue;
    bool isAtEnd = onlyEndsLoop(condition, loop);
    if (!isAtEnd)
      loop = peelFailingIteration(loop, condition, holds, trips);
    Builder builder(loop.operation());
    if (isAtEnd)
      trips = builder.add(builder.max(trips, builder.i64(0)), builder.i64(1));
    if (loop.trips())
      trips = builder.min(trips, loop.trips());
    condition.replaceAllUsesWith(builder.boolean(holds));
    cast<LoopOp>(loop.operation()).getLimitMutable().assign(trips);
    return true;
  }
  return false;
}

} // namespace weft
