// Decides each clamp and border test in a copy of the loop, and works out for
// which iterations all those decisions are right.
//
//   for i < n { a[max(i - 1, 0)] }
//     ->  for i < 1 { a[max(i - 1, 0)] }; for 1 <= i < n { a[i - 1] }; ...
#include "compiler/transforms/split/Split.h"

#include "compiler/analysis/Exact.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/split/Guess.h"
#include "compiler/transforms/unroll/Unroll.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace weft {
namespace {

using Predicate = arith::CmpIPredicate;

/// Whether `op` helps to choose an address, or an inner loop's length.
bool choosesPlace(Operation *op) {
  llvm::SetVector<Value> reached;
  reached.insert(op->getResult(0));
  for (size_t i = 0; i < reached.size(); ++i)
    for (OpOperand &use : reached[i].getUses()) {
      Operation *user = use.getOwner();
      if (isa<AdvanceOp>(user) ||
          (Loop(user) && Loop(user).trips() == use.get()))
        return true;
      if (isa<scf::YieldOp>(user) && isa<scf::IfOp>(user->getParentOp()))
        user = user->getParentOp();
      for (Value result : user->getResults())
        if (result.getType().isInteger() && isPure(user))
          reached.insert(result);
    }
  return false;
}

class Interior {
public:
  explicit Interior(Loop loop)
      : loop(loop), before(loop.operation()), guards(loop.operation()),
        guess(loop) {}

  /// Returns whether anything was decided.
  bool decideAll() {
    bool changed = false;
    loop.body().walk([&](Operation *op) {
      if (!isa<arith::CmpIOp, arith::MinSIOp, arith::MaxSIOp, arith::MinUIOp,
               arith::MaxUIOp, arith::RemSIOp, arith::RemUIOp, arith::AndIOp,
               math::AbsIOp>(op) ||
          op->getOperand(0).getType().isInteger(1))
        return;
      reader = {};
      sides = llvm::map_to_vector(op->getOperands(),
                                  [&](Value v) { return reader.read(v); });
      sides.resize(2);
      if (!isLinear(sides[0]) || !isLinear(sides[1]) ||
          !(sides[0] - sides[1]).mentions(loop.counter()))
        return;
      if (Value outcome = decide(op); outcome && commit()) {
        op->getResult(0).replaceAllUsesWith(outcome);
        changed = true;
      }
    });
    return changed;
  }

  /// The first iteration of the interior, and the first after it.
  std::pair<Value, Value> build(Builder &builder) const {
    Value trips = builder.max(loop.trips(), builder.i64(0));
    Value begin = builder.i64(0), end = trips;
    for (const Polynomial &limit : limits) {
      int64_t slope = *limit.coefficientOf(loop.counter()).asConstant();
      Polynomial start = limit.substitute(loop.counter(), 0);
      Polynomial room = slope > 0 ? slope - 1 - start : start - slope;
      Value edge =
          builder.div(room.build(builder), builder.i64(std::abs(slope)));
      if (slope > 0)
        begin = builder.max(begin, edge);
      else
        end = builder.min(end, edge);
    }
    return {begin, end};
  }

private:
  bool isLinear(const Polynomial &value) const {
    return value.coefficientOf(loop.counter()).asConstant() &&
           llvm::all_of(value.terms(), [&](const Polynomial::Term &term) {
             auto inside = llvm::filter_to_vector(
                 term.factors, [&](Value v) { return loop.defines(v); });
             return inside.empty() ||
                    (inside.size() == 1 && Loop::withCounter(inside[0]));
           });
  }

  void need(const Polynomial &nonNegative) {
    reader.provisos.push_back(nonNegative);
  }

  /// What `op` comes to where all that this needs holds; null if unknown.
  Value decide(Operation *op) {
    Builder builder(op);
    if (isa<arith::RemSIOp, arith::RemUIOp>(op))
      return remainder(op, sides[1]);
    if (isa<arith::AndIOp>(op)) {
      int64_t mask = sides[1].asConstant().value_or(0);
      return mask > 0 && llvm::isMask_64(mask) ? remainder(op, sides[1] + 1)
                                               : Value();
    }
    std::optional<bool> isLess =
        guess.isLess(sides[0], sides[1], choosesPlace(op));
    if (!isLess)
      return {};
    const Polynomial &low = sides[*isLess ? 0 : 1],
                     &high = sides[*isLess ? 1 : 0];
    auto test = dyn_cast<arith::CmpIOp>(op);
    if (isa<arith::MinUIOp, arith::MaxUIOp>(op) ||
        (test && test.getPredicate() > Predicate::sge))
      need(low);
    if (!test) {
      need(high - low);
      if (isa<math::AbsIOp>(op))
        return *isLess ? builder.sub(builder.zero(op->getResultTypes()[0]),
                                     op->getOperand(0))
                       : op->getOperand(0);
      return op->getOperand(
          isa<arith::MinSIOp, arith::MinUIOp>(op) == *isLess ? 0 : 1);
    }
    auto holds = [&](int64_t order) {
      return arith::applyCmpPredicate(test.getPredicate(), APInt(8, order),
                                      APInt(8, 1));
    };
    bool outcome = holds(*isLess ? 0 : 2);
    need(high - low - (holds(1) == outcome ? 0 : 1));
    return builder.boolean(outcome);
  }

  Value remainder(Operation *op, const Polynomial &divisor) {
    std::optional<int64_t> quotient = loop.defines(divisor)
                                          ? std::nullopt
                                          : guess.quotient(sides[0], divisor);
    if (!quotient)
      return {};
    Polynomial rest = sides[0] - divisor * *quotient;
    need(rest);
    need(divisor - 1 - rest);
    Builder builder(op);
    return builder.resize(rest.build(builder), bitsOf(op->getResultTypes()[0]));
  }

  /// The least that `value` is in any iteration of the inner loops.
  std::optional<Polynomial> overInnerLoops(Polynomial value) {
    for (Value symbol : value.symbols()) {
      if (!loop.defines(symbol) || symbol == loop.counter())
        continue;
      Value trips = Loop::withCounter(symbol).trips();
      if (!trips)
        return std::nullopt;
      Polynomial last = reader.read(trips) - 1;
      if (loop.defines(last))
        return std::nullopt;
      sides.push_back(last);
      Polynomial slope = value.coefficientOf(symbol);
      value = value.substitute(symbol, 0);
      if (!slope.asConstant())
        value = value + Polynomial::of(before.min((slope * last).build(before),
                                                  before.i64(0)));
      else if (slope.constantTerm() < 0)
        value = value + slope * last;
    }
    return value;
  }

  /// A test that `value` is far from overflowing 64 bits.
  Value isModest(const Polynomial &value) {
    constexpr unsigned termBits = 56;
    Value test = guards.builder().boolean(true);
    for (const Polynomial::Term &term : value.terms()) {
      unsigned used = APInt(64, term.coefficient, true).getSignificantBits();
      if (used > termBits)
        return {};
      for (Value factor : term.factors) {
        int64_t most = int64_t{1} << (termBits - used) / term.factors.size();
        if (Ranges ranges;
            ranges.min(factor) < -most || ranges.max(factor) > most)
          test = guards.all(
              test, guards.within(Polynomial::symbol(factor), -most, most));
      }
    }
    return test;
  }

  /// Makes what a decision needs limit the interior, or else guards it.
  bool commit() {
    SmallVector<Polynomial> moving;
    Value test = guards.builder().boolean(true);
    // Reading an inner loop's length may bring more provisos.
    constexpr size_t maxProvisos = 64;
    for (size_t i = 0; i < reader.provisos.size(); ++i) {
      Polynomial needed = reader.provisos[i];
      if (i > maxProvisos || !isLinear(needed))
        return false;
      sides.push_back(needed);
      std::optional<Polynomial> least = overInnerLoops(needed);
      if (!least)
        return false;
      if (least->mentions(loop.counter()))
        moving.push_back(*least);
      else
        test = guards.all(test, guards.nonNegative(*least));
    }
    for (const Polynomial &value : sides)
      test = guards.all(test, isModest(value));
    if (!guards.require(test, "indices do not wrap around"))
      return false;
    llvm::for_each(moving, [&](const Polynomial &limit) { addLimit(limit); });
    return true;
  }

  void addLimit(const Polynomial &limit) {
    for (Polynomial &other : limits)
      if (std::optional<int64_t> slack = (limit - other).asConstant()) {
        other = other + std::min<int64_t>(*slack, 0);
        return;
      }
    limits.push_back(limit);
  }

  Loop loop;
  Builder before;
  Guards guards;
  Guess guess;
  /// None of these is negative in the interior.
  SmallVector<Polynomial> limits;
  /// For the decision in hand: what it needs, and what it computes with.
  ExactReader reader;
  SmallVector<Polynomial> sides;
};

/// Only lanes that walk along memory gain from an interior.
bool walksAlong(Loop loop) {
  constexpr int64_t widestElement = 64;
  return loop.isInnermost() ||
         llvm::any_of(referencesIn(loop.operation()), [&](const Reference &r) {
           int64_t stride =
               r.address.coefficientOf(loop.counter()).asConstant().value_or(0);
           return stride != 0 && stride >= -widestElement &&
                  stride <= widestElement;
         });
}

/// Makes `next` take over from `loop`.
void chain(Loop loop, Loop next) {
  loop->replaceAllUsesWith(next->getResults());
  cast<scf::ForOp>(next.operation())
      .getInitArgsMutable()
      .assign(loop->getResults());
}

} // namespace

std::optional<Pieces> splitBorders(Loop loop) {
  constexpr int64_t shortest = 16;
  if (loop.more() || Ranges().max(loop.trips()) < shortest || !walksAlong(loop))
    return std::nullopt;
  Loop middle(Builder::after(loop.operation()).clone(*loop.operation()));
  // For now it runs first, so that all that it computes comes before both.
  middle->moveBefore(loop.operation());
  Interior interior(middle);
  if (!interior.decideAll()) {
    middle->erase();
    return std::nullopt;
  }
  middle->moveAfter(loop.operation());
  Loop right(Builder::after(middle.operation()).clone(*loop.operation()));
  chain(loop, middle);
  chain(middle, right);
  Builder builder(loop.operation());
  auto [begin, end] = interior.build(builder);
  auto stopAt = [](Loop piece, Value last) {
    cast<scf::ForOp>(piece.operation()).setUpperBound(last);
  };
  stopAt(loop, builder.min(begin, loop.trips()));
  stopAt(middle, end);
  skipIterations(middle, begin);
  skipIterations(right, builder.max(begin, end));
  return Pieces{loop, middle, right};
}

} // namespace weft
