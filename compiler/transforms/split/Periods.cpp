// Cuts a loop where an index wraps around or a quotient moves on, so that in
// each piece the one is linear and the other is fixed.
//
//   for i < n { a[(s + i) % m] }
//     ->  for each period p { for i in p { a[s % m + i - p * m] } }
#include "compiler/transforms/split/Split.h"

#include "compiler/analysis/Exact.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/unroll/Unroll.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {
namespace {

/// Shorter periods do not pay for entering a vector loop.
constexpr int64_t shortestPeriod = 16, longestPeriod = INT32_MAX;

/// `index` is `(start + i) % period` in iteration `i`, if no need is negative.
struct Cycle {
  Value index;
  Polynomial start, period;
  SmallVector<Polynomial> needs;
  /// It is taken by a mask, so the period must be a power of two.
  bool isMasked = false;
  /// `index` is `(start + i) / period` instead.
  bool isQuotient = false;
};

/// Reads `dividend / m` and `dividend >> k`; `start` is the dividend.
std::optional<Cycle> readQuotient(Value value, Loop loop) {
  Operation *op = value.getDefiningOp();
  bool isShift = isa_and_present<arith::ShRSIOp, arith::ShRUIOp>(op);
  if ((!isShift && !isa_and_present<arith::DivSIOp, arith::DivUIOp>(op)) ||
      bitsOf(value.getType()) < 32 || loop.defines(op->getOperand(1)))
    return std::nullopt;
  ExactReader reader;
  Polynomial dividend = reader.read(op->getOperand(0)),
             period = reader.read(op->getOperand(1));
  if (isShift) {
    int64_t amount = period.asConstant().value_or(-1);
    period = amount >= 0 && amount < 31 ? int64_t{1} << amount : 0;
  }
  if (period.asConstant().value_or(shortestPeriod) < shortestPeriod)
    return std::nullopt;
  reader.provisos.append({dividend, INT64_MAX / 2 - dividend});
  return Cycle{value, dividend, period, reader.provisos, false, true};
}

/// Reads `dividend % m` and `dividend & mask`; `start` is the dividend.
std::optional<Cycle> readRemainder(Value value, Loop loop) {
  Operation *op = value.getDefiningOp();
  if (!isa_and_present<arith::RemSIOp, arith::RemUIOp, arith::AndIOp>(op) ||
      bitsOf(value.getType()) < 32)
    return std::nullopt;
  bool isMasked = isa<arith::AndIOp>(op);
  unsigned fixed = isMasked && loop.defines(op->getOperand(1)) ? 0 : 1;
  if (loop.defines(op->getOperand(fixed)))
    return std::nullopt;
  ExactReader reader;
  Polynomial dividend = reader.read(op->getOperand(1 - fixed));
  // A mask keeps only low bits, which are right even if the rest wraps.
  constexpr size_t ownProvisos = 2;
  if (!isMasked)
    reader.provisos.append({dividend, INT64_MAX / 2 - dividend});
  else if (bitsOf(value.getType()) < 64 &&
           reader.provisos.size() == ownProvisos &&
           dividend.symbols().size() > 1)
    reader.provisos.clear();
  Polynomial period = reader.read(op->getOperand(fixed)) + (isMasked ? 1 : 0);
  return Cycle{value, dividend, period, reader.provisos, isMasked};
}

/// Reads `j + 1 == m ? 0 : j + 1` in any of its spellings.
std::optional<Cycle> readReset(Value carried, Loop loop) {
  std::optional<Choice> choice = Choice::of(loop.nextOf(carried));
  auto test =
      choice ? choice->condition.getDefiningOp<arith::CmpIOp>() : nullptr;
  if (!test || test.getLhs().getType() != carried.getType())
    return std::nullopt;
  bool resetsIfTrue = constantOf(choice->ifTrue) == 0;
  Polynomial next = Polynomial::symbol(carried) + 1;
  ExactReader reader;
  if (constantOf(resetsIfTrue ? choice->ifTrue : choice->ifFalse) != 0 ||
      reader.read(resetsIfTrue ? choice->ifFalse : choice->ifTrue) != next)
    return std::nullopt;
  for (const Polynomial &fact : reader.factsOf(test, resetsIfTrue))
    if (Polynomial period = next - fact; !loop.defines(period)) {
      // Where both sides are plain, the test is false up to the last index.
      for (Value side : test->getOperands())
        if (Polynomial read = reader.read(side);
            loop.defines(read) && read != next && read != next - 1)
          return std::nullopt;
      return Cycle{carried, next, period, reader.provisos};
    }
  return std::nullopt;
}

std::optional<Cycle> readCarried(Value carried, Loop loop) {
  if (!carried.getType().isInteger() || bitsOf(carried.getType()) < 32)
    return std::nullopt;
  std::optional<Cycle> cycle = readRemainder(loop.nextOf(carried), loop);
  if (!cycle)
    cycle = readReset(carried, loop);
  if (!cycle || cycle->start != Polynomial::symbol(carried) + 1)
    return std::nullopt;
  // What is linear in the index holds throughout if it holds at both ends.
  SmallVector<Polynomial> needs;
  for (const Polynomial &need : cycle->needs)
    needs.append({need.substitute(carried, 0),
                  need.substitute(carried, cycle->period - 1)});
  Polynomial start = Polynomial::symbol(loop.initOf(carried));
  needs.append({start, cycle->period - 1 - start});
  return Cycle{carried, start, cycle->period, needs, cycle->isMasked};
}

std::optional<Cycle> readComputed(Value value, Loop loop) {
  std::optional<Cycle> cycle = readRemainder(value, loop);
  if (!cycle)
    cycle = readQuotient(value, loop);
  if (cycle)
    cycle->start = cycle->start - Polynomial::symbol(loop.counter());
  return cycle && !loop.defines(cycle->start) ? cycle : std::nullopt;
}

/// `chief`, and the other values that turn over when it does.
SmallVector<Cycle, 2> inStepWith(const Cycle &chief, Loop loop) {
  SmallVector<Cycle, 2> cycles{chief};
  loop.body().walk([&](Operation *op) {
    if (op->getNumResults() != 1 || op->getResult(0) == chief.index)
      return;
    std::optional<Cycle> other = readComputed(op->getResult(0), loop);
    if (other && other->start == chief.start && other->period == chief.period)
      cycles.push_back(*other);
  });
  return cycles;
}

std::optional<Cycle> findCycle(Loop loop) {
  for (const Reference &reference : referencesIn(loop.operation()))
    for (Value symbol : reference.address.symbols()) {
      Value index = withoutExtension(symbol);
      if (Loop::carrying(index) == loop)
        if (std::optional<Cycle> cycle = readCarried(index, loop))
          return cycle;
      if (std::optional<Cycle> cycle = readComputed(index, loop))
        return cycle;
    }
  return std::nullopt;
}

bool addGuards(Loop loop, ArrayRef<Cycle> cycles) {
  Guards guards(loop.operation());
  const Cycle &cycle = cycles.front();
  Value test = guards.within(cycle.period, shortestPeriod, longestPeriod);
  for (const Cycle &each : cycles)
    for (const Polynomial &need : each.needs)
      test = guards.all(test, guards.nonNegative(need));
  if (llvm::any_of(cycles, [](const Cycle &each) { return each.isMasked; })) {
    if (guards.nest().defines(cycle.period))
      return false;
    Builder &builder = guards.builder();
    Value shared = builder.both(cycle.period.build(builder),
                                (cycle.period - 1).build(builder));
    test = guards.all(
        test, builder.compare(Builder::Predicate::eq, shared, builder.i64(0)));
  }
  return guards.require(test, "an index wraps around after " +
                                  Twine(shortestPeriod) + " or more elements");
}

/// Makes the users of `index`, and of its extensions, use the i64 `wide`.
void replaceIndex(Builder &builder, Value index, Value wide) {
  for (Operation *user : index.getUsers())
    if (isa<arith::ExtSIOp, arith::ExtUIOp>(user) &&
        user->getResult(0).getType().isInteger(64))
      user->getResult(0).replaceAllUsesWith(wide);
  index.replaceAllUsesWith(builder.resize(wide, bitsOf(index.getType())));
}

} // namespace

Loop splitPeriods(Loop loop) {
  std::optional<Cycle> cycle = loop.more() ? std::nullopt : findCycle(loop);
  // A short table fits in registers.
  constexpr int64_t shortest = 33;
  if (!cycle || (!cycle->isQuotient &&
                 cycle->period.asConstant().value_or(shortest) < shortest))
    return Loop();
  SmallVector<Cycle, 2> cycles = inStepWith(*cycle, loop);
  if (!addGuards(loop, cycles))
    return Loop();
  Builder builder(loop.operation());
  Value period = cycle->period.build(builder), none = builder.i64(0);
  auto wrapped = [&](Value value) {
    return builder.createOrFold<arith::RemUIOp>(
        value, builder.max(period, builder.i64(1)));
  };
  auto wholePeriods = [&](Value value) {
    return builder.createOrFold<arith::DivUIOp>(
        value, builder.max(period, builder.i64(1)));
  };
  Value start = cycle->start.build(builder);
  Value first = wrapped(start), earlier = wholePeriods(start);
  Value trips = builder.max(loop.trips(), none);
  Value last = builder.add(first, trips);
  Value periods =
      wholePeriods(builder.add(last, builder.sub(period, builder.i64(1))));
  if (Loop::carrying(cycle->index))
    loop.resultOf(cycle->index)
        .replaceAllUsesWith(
            builder.resize(wrapped(last), bitsOf(cycle->index.getType())));
  auto piece = cast<scf::ForOp>(loop.operation());
  Operation *outer = builder.forLoop(
      periods, loop.inits(), [&](Value number, ValueRange carried) {
        Value origin = builder.sub(builder.mul(number, period), first);
        piece.setUpperBound(builder.min(builder.add(origin, period), trips));
        piece.getInitArgsMutable().assign(carried);
        Value begin = builder.max(origin, none);
        piece->moveBefore(builder.getBlock(), builder.getBlock()->end());
        Builder inside(&loop.body().front());
        for (const Cycle &each : cycles)
          replaceIndex(inside, each.index,
                       each.isQuotient ? inside.add(earlier, number)
                                       : inside.sub(loop.counter(), origin));
        skipIterations(loop, begin);
        return Values(piece.getResults());
      });
  for (auto [from, to] : llvm::zip(piece.getResults(), outer->getResults()))
    from.replaceAllUsesExcept(to, Loop(outer).body().getTerminator());
  return Loop(outer);
}

} // namespace weft
