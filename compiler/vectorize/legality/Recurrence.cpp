// Tells the kinds of recurrence apart, in a flattened loop.
#include "compiler/vectorize/legality/Recurrence.h"

#include "compiler/analysis/Ranges.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using mlir::vector::CombiningKind;

namespace weft {

using Kind = Recurrence::Kind;

bool Cycle::escapes(Value value) const {
  return llvm::any_of(value.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (!user->hasTrait<OpTrait::IsTerminator>() || carried.empty())
      return !llvm::is_contained(ops, user);
    Loop loop = Loop::carrying(carried.front());
    if (user != loop.body().getTerminator())
      return true;
    unsigned number = use.getOperandNumber() + (loop.more() ? 0 : 1);
    return !llvm::is_contained(carried, loop.body().getArgument(number));
  });
}

Values Cycle::outputs() const {
  Values values = carried;
  for (Operation *op : ops)
    llvm::append_range(values, op->getResults());
  llvm::erase_if(values, [&](Value v) {
    return !escapes(v) && !llvm::is_contained(inspected, v);
  });
  // An address is built from its symbols, not from the values in between.
  for (Value value : Values(values))
    if (value.getType().isInteger(64))
      for (Value symbol : Polynomial::of(value).symbols())
        if (contains(symbol) && !llvm::is_contained(values, symbol))
          values.push_back(symbol);
  return values;
}

Update Update::of(Value carried) {
  Update update{{}, Loop::carrying(carried).nextOf(carried)};
  while (auto select = update.value.getDefiningOp<arith::SelectOp>()) {
    bool holds = select.getFalseValue() == carried;
    if (!holds && select.getTrueValue() != carried)
      break;
    update.conditions.assume(select.getCondition(), holds);
    update.value = holds ? select.getTrueValue() : select.getFalseValue();
  }
  return update;
}

namespace {

bool anyEscapes(const Cycle &cycle) { return !cycle.outputs().empty(); }

/// The conditions of an update that the cycle itself computes.
SmallVector<Conditions::Literal> ownConditions(const Recurrence &recurrence) {
  return llvm::filter_to_vector(
      recurrence.update.conditions.literals(),
      [&](auto literal) { return recurrence.cycle.contains(literal.first); });
}

/// What `op` adds to or combines with `carried`.
Value otherOperand(Operation *op, Value carried) {
  if (op->getOperand(0) == carried)
    return op->getOperand(1);
  return op->hasTrait<OpTrait::IsCommutative>() && op->getOperand(1) == carried
             ? op->getOperand(0)
             : Value();
}

/// Reads `value` as `flag ? factor : 0`, and adds the flag to `conditions`.
int64_t asMultipleOfFlag(Value value, Conditions &conditions) {
  if (std::optional<int64_t> constant = constantOf(value))
    return *constant;
  if (value.getType().isInteger(1)) {
    conditions.assume(value, true);
    return 1;
  }
  Operation *op = value.getDefiningOp();
  if (isa_and_present<arith::ExtUIOp>(op) ||
      (isa_and_present<arith::ExtSIOp>(op) &&
       Ranges().min(op->getOperand(0)) >= 0))
    return std::max<int64_t>(0,
                             asMultipleOfFlag(op->getOperand(0), conditions));
  if (isa_and_present<arith::MulIOp>(op) &&
      llvm::isUInt<7>(constantOf(op->getOperand(1)).value_or(-1)))
    return asMultipleOfFlag(op->getOperand(0), conditions) == 1
               ? *constantOf(op->getOperand(1))
               : 0;
  if (auto select = dyn_cast_if_present<arith::SelectOp>(op))
    for (bool holds : {true, false})
      if (constantOf(op->getOperand(holds ? 2 : 1)) == 0) {
        conditions.assume(select.getCondition(), holds);
        return asMultipleOfFlag(op->getOperand(holds ? 1 : 2), conditions);
      }
  return 0;
}

bool isCount(Recurrence &recurrence) {
  Operation *op = recurrence.update.value.getDefiningOp();
  if (!isa_and_present<arith::AddIOp, arith::SubIOp, AdvanceOp>(op))
    return false;
  Value addend = otherOperand(op, recurrence.carried());
  if (!addend || recurrence.cycle.contains(addend))
    return false;
  Conditions conditions = recurrence.update.conditions;
  recurrence.step =
      asMultipleOfFlag(addend, conditions) * (isa<arith::SubIOp>(op) ? -1 : 1);
  if (recurrence.step == 0)
    return false;
  recurrence.update.conditions = conditions;
  return true;
}

/// `bits |= p << i` or `if (p) bits |= 1 << i`, with `i` rising by one.
bool isBits(Recurrence &recurrence, Loop loop) {
  Operation *op = recurrence.update.value.getDefiningOp();
  Value term = isa_and_present<arith::OrIOp>(op)
                   ? otherOperand(op, recurrence.carried())
                   : Value();
  auto shift = term ? term.getDefiningOp<arith::ShLIOp>() : nullptr;
  if (!shift || recurrence.cycle.contains(term))
    return false;
  Value position = shift.getRhs();
  while (isa_and_present<arith::ExtSIOp, arith::ExtUIOp, arith::TruncIOp>(
      position.getDefiningOp())) {
    unsigned bits = bitsOf(position.getType());
    position = position.getDefiningOp()->getOperand(0);
    // A narrow position may come round again in the middle of a vector.
    if (bits < 32 && !Ranges().fits(position, bits, /*isSigned=*/false))
      return false;
  }
  Conditions conditions = recurrence.update.conditions;
  if (position != loop.counter() ||
      asMultipleOfFlag(shift.getLhs(), conditions) != 1)
    return false;
  recurrence.position = shift.getRhs();
  recurrence.update.conditions = conditions;
  return true;
}

std::optional<CombiningKind> combinerOf(Operation *op, Loop loop) {
  using Result = std::optional<CombiningKind>;
  // A conversion has the interface, but may lack the flags.
  auto fast = dyn_cast<arith::ArithFastMathInterface>(op);
  arith::FastMathFlagsAttr flags = fast ? fast.getFastMathFlagsAttr() : nullptr;
  bool mayReorder =
      loop->hasAttr(attr::reorder) ||
      (flags &&
       bitEnumContainsAll(flags.getValue(), arith::FastMathFlags::reassoc));
  auto ifReordered = [&](CombiningKind kind) {
    return mayReorder ? Result(kind) : std::nullopt;
  };
  return llvm::TypeSwitch<Operation *, Result>(op)
      .Case<arith::AddIOp, arith::SubIOp, AdvanceOp>(
          [](auto) { return CombiningKind::ADD; })
      .Case([](arith::MulIOp) { return CombiningKind::MUL; })
      .Case([](arith::AndIOp) { return CombiningKind::AND; })
      .Case([](arith::OrIOp) { return CombiningKind::OR; })
      .Case([](arith::XOrIOp) { return CombiningKind::XOR; })
      .Case([](arith::MinSIOp) { return CombiningKind::MINSI; })
      .Case([](arith::MaxSIOp) { return CombiningKind::MAXSI; })
      .Case([](arith::MinUIOp) { return CombiningKind::MINUI; })
      .Case([](arith::MaxUIOp) { return CombiningKind::MAXUI; })
      .Case([](arith::MinNumFOp) { return CombiningKind::MINNUMF; })
      .Case([](arith::MaxNumFOp) { return CombiningKind::MAXNUMF; })
      .Case<arith::AddFOp, arith::SubFOp, math::FmaOp>(
          [&](auto) { return ifReordered(CombiningKind::ADD); })
      .Case([&](arith::MulFOp) { return ifReordered(CombiningKind::MUL); })
      .Default(Result());
}

/// Whether the cycle only combines outside values into the carried one, by one
/// associative operation, and chooses among such results.
bool isChain(Recurrence &recurrence, Loop loop) {
  const Cycle &cycle = recurrence.cycle;
  auto isOwn = [&](Value value) { return cycle.contains(value); };
  std::optional<CombiningKind> combiner;
  for (Operation *op : cycle.ops) {
    if (auto select = dyn_cast<arith::SelectOp>(op)) {
      if (isOwn(select.getCondition()))
        return false;
      recurrence.restarts |=
          !isOwn(select.getTrueValue()) || !isOwn(select.getFalseValue());
      continue;
    }
    std::optional<CombiningKind> kind = combinerOf(op, loop);
    if (!kind || (combiner && kind != combiner) ||
        llvm::count_if(op->getOperands(), isOwn) != 1)
      return false;
    if (!op->hasTrait<OpTrait::IsCommutative>() &&
        !isOwn(op->getOperand(isa<math::FmaOp>(op) ? 2 : 0)))
      return false;
    combiner = kind;
  }
  recurrence.combiner = combiner.value_or(CombiningKind::OR);
  return true;
}

/// Reads a comparison as "the candidate beats the best so far".
bool readComparison(Recurrence &selection, Operation *test, bool holds) {
  Value candidate = selection.update.value;
  if (!isa_and_present<arith::CmpIOp, arith::CmpFOp>(test) ||
      !std::ranges::is_permutation(Values(test->getOperands()),
                                   Values{candidate, selection.carried()}))
    return false;
  bool isLess = false;
  std::array<CombiningKind, 2> kinds{CombiningKind::MINNUMF,
                                     CombiningKind::MAXNUMF};
  if (auto floats = dyn_cast<arith::CmpFOp>(test)) {
    using P = arith::CmpFPredicate;
    P predicate = floats.getPredicate();
    // An update that a NaN triggers is no selection.
    if (!holds || predicate < P::OGT || predicate > P::OLE)
      return false;
    isLess = predicate == P::OLT || predicate == P::OLE;
    selection.prefersLast = predicate == P::OGE || predicate == P::OLE;
  } else {
    using P = arith::CmpIPredicate;
    P predicate = cast<arith::CmpIOp>(test).getPredicate();
    predicate = holds ? predicate : arith::invertPredicate(predicate);
    if (predicate <= P::ne)
      return false;
    isLess = llvm::is_contained({P::slt, P::sle, P::ult, P::ule}, predicate);
    selection.prefersLast =
        llvm::is_contained({P::sle, P::sge, P::ule, P::uge}, predicate);
    kinds = predicate <= P::sge
                ? std::array{CombiningKind::MINSI, CombiningKind::MAXSI}
                : std::array{CombiningKind::MINUI, CombiningKind::MAXUI};
  }
  selection.combiner =
      kinds[isLess == (test->getOperand(0) == candidate) ? 0 : 1];
  return true;
}

bool isSelection(Recurrence &recurrence) {
  SmallVector<Conditions::Literal> own = ownConditions(recurrence);
  return own.size() == 1 &&
         !recurrence.cycle.contains(recurrence.update.value) &&
         readComparison(recurrence, own[0].first.getDefiningOp(),
                        own[0].second);
}

Kind kindOf(Recurrence &recurrence, Loop loop) {
  const Cycle &cycle = recurrence.cycle;
  if (cycle.carried.size() != 1 || !llvm::all_of(cycle.ops, isMemoryEffectFree))
    return Kind::Serial;
  if (cycle.ops.empty())
    return Kind::Previous;
  recurrence.update = Update::of(recurrence.carried());
  if (isSelection(recurrence))
    return Kind::Selection;
  bool escapes = anyEscapes(cycle);
  if (ownConditions(recurrence).empty()) {
    if (!escapes && !cycle.contains(recurrence.update.value))
      return Kind::Last;
    if (isCount(recurrence))
      return Kind::Count;
    if (!escapes && isBits(recurrence, loop))
      return Kind::Bits;
  }
  if (!isChain(recurrence, loop))
    return Kind::Serial;
  if (escapes || recurrence.restarts)
    return Kind::Scan;
  recurrence.wideningSum =
      findWideningSum(recurrence.carried(), recurrence.update.value);
  return Kind::Reduction;
}

/// A selection's lanes each see the best value from before the vector. That is
/// right only if all that uses it is an update under the very same condition.
bool gatherFollowers(Recurrence &selection, MutableArrayRef<Recurrence> all,
                     Loop loop) {
  Cycle whole = selection.cycle;
  SmallVector<Recurrence *> followers;
  for (Recurrence &other : all)
    if (other.kind == Kind::Last &&
        other.update.conditions == selection.update.conditions) {
      followers.push_back(&other);
      whole.carried.push_back(other.carried());
      whole.ops.append(other.cycle.ops);
    }
  // Their conditions may be put together anew from the same parts.
  auto isOwn = [&](Value value) { return whole.contains(value); };
  for (Operation &op : loop.body())
    if (isa<arith::AndIOp, arith::OrIOp, arith::XOrIOp>(op) &&
        op.getResult(0).getType().isInteger(1) &&
        llvm::any_of(op.getOperands(), isOwn) && !isOwn(op.getResult(0)))
      whole.ops.push_back(&op);
  if (anyEscapes(whole) || llvm::any_of(followers, [&](Recurrence *r) {
        return isOwn(r->update.value);
      }))
    return false;
  for (Recurrence *follower : followers) {
    follower->kind = Kind::Follower;
    selection.followers.push_back(follower->carried());
  }
  return true;
}

/// The values that a recurrence was read down to, which need not be operands of
/// its own operations.
Values partsOf(const Recurrence &recurrence) {
  Values parts{recurrence.position};
  llvm::append_range(
      parts, llvm::make_first_range(recurrence.update.conditions.literals()));
  if (recurrence.wideningSum)
    parts.append({recurrence.wideningSum->lhs, recurrence.wideningSum->rhs});
  return parts;
}

} // namespace

SmallVector<Recurrence, 0> classify(Loop loop, ArrayRef<Cycle> cycles) {
  SmallVector<Recurrence, 0> all;
  for (const Cycle &cycle : cycles) {
    Recurrence &recurrence = all.emplace_back(Recurrence{.cycle = cycle});
    recurrence.kind = kindOf(recurrence, loop);
  }
  for (Recurrence &recurrence : all)
    if (recurrence.kind == Kind::Selection &&
        !gatherFollowers(recurrence, all, loop))
      // A running extreme. Among equal zeros only the first can be tracked.
      recurrence.kind =
          recurrence.prefersLast && recurrence.carried().getType().isFloat()
              ? Kind::Serial
              : Kind::Scan;
  for (Recurrence &recurrence : all)
    if (recurrence.kind == Kind::Serial)
      recurrence.kind = classifyComposite(recurrence, loop);
  for (Recurrence &owner : all)
    for (const Recurrence &reader : all)
      if (owner.mayBeSerial() && &reader != &owner)
        llvm::copy_if(partsOf(reader),
                      std::back_inserter(owner.cycle.inspected),
                      [&](Value v) { return v && owner.cycle.contains(v); });
  return all;
}

} // namespace weft
