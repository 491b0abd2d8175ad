// Builds the tests that a kernel makes before its nest starts.
#include "compiler/transforms/guards/Guards.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;

namespace weft {

Span::Span(const Reference &reference)
    : first(&reference), start(reference.address), bytes(reference.bytes),
      given(Conditions::around(reference.op)) {
  if (reference.access.mask)
    given.assume(reference.access.mask, true);
}

static Conditions sharedBy(const Conditions &lhs, const Conditions &rhs) {
  Conditions shared;
  for (Conditions::Literal literal : lhs.literals())
    if (llvm::is_contained(rhs.literals(), literal))
      shared.assume(literal.first, literal.second);
  return shared;
}

std::vector<Span> Span::merge(ArrayRef<const Reference *> references) {
  // Rows of a fixed-size array are near enough, separate fields of one too.
  constexpr int64_t maxGap = 1 << 16;
  std::vector<Span> spans;
  for (const Reference *reference : references) {
    auto join = [&](Span &span) {
      std::optional<int64_t> gap =
          (reference->address - span.start).asConstant();
      if (!gap || std::abs(*gap) > maxGap || !span.bytes || !reference->bytes)
        return false;
      int64_t begin = std::min<int64_t>(0, *gap);
      span.bytes = std::max(span.bytes, *gap + reference->bytes) - begin;
      span.start = span.start + begin;
      span.given = sharedBy(span.given, Span(*reference).given);
      return true;
    };
    if (llvm::none_of(spans, join))
      spans.emplace_back(*reference);
  }
  return spans;
}

static Loop outermostAround(Operation *op) {
  SmallVector<Loop> nest = Loop::nestAround(op);
  return nest.empty() ? Loop(op) : nest.front();
}

Guards::Guards(Operation *inside) : Guards(outermostAround(inside)) {}

static Value buildInteger(Builder &builder, const Polynomial &value) {
  return value.build(builder, [&](Value symbol) -> Value {
    if (isa<MemRefType>(symbol.getType()))
      return builder.create<AddressOp>(builder.getI64Type(), symbol);
    return symbol;
  });
}

Value Guards::atLeastZero(const std::optional<Polynomial> &value) {
  SmallVector<Polynomial> all = bounds.takeProvisos();
  if (!value)
    return {};
  all.push_back(*value);
  Value test;
  for (const Polynomial &part : all) {
    Value built = buildInteger(entry, part);
    Ranges ranges;
    if (ranges.max(built) < 0)
      return entry.boolean(false);
    if (ranges.min(built) < 0)
      test = entry.both(test, entry.less(entry.i64(-1), built));
  }
  return test ? test : entry.boolean(true);
}

Value Guards::nonNegative(const Polynomial &value) {
  return atLeastZero(bounds.lower(value));
}

Value Guards::mayReach(const Polynomial &value, int64_t least) {
  return atLeastZero(bounds.upper(value - least));
}

Value Guards::within(const Polynomial &value, int64_t least, int64_t most) {
  return all(nonNegative(value - least), nonNegative(most - value));
}

Value Guards::outside(const Polynomial &value, const Polynomial &begin,
                      const Polynomial &end) {
  if (outermost.defines(value - begin) || outermost.defines(end - begin))
    return any(nonNegative(begin - 1 - value), nonNegative(value - end));
  return all(atLeastZero(0), entry.compare(Builder::Predicate::uge,
                                           buildInteger(entry, value - begin),
                                           buildInteger(entry, end - begin)));
}

Value Guards::disjoint(const Span &lhs, const Span &rhs) {
  if (lhs.bytes == 0 || rhs.bytes == 0)
    return {};
  auto precedes = [&](const Span &low, const Span &high) {
    std::optional<Polynomial> negatedEnd =
        bounds.lower((low.start + low.bytes) * -1, low.given);
    std::optional<Polynomial> begin = bounds.lower(high.start, high.given);
    return atLeastZero(negatedEnd && begin ? std::optional(*begin + *negatedEnd)
                                           : std::nullopt);
  };
  // One half alone would hold or fail by the luck of the allocator.
  Value below = precedes(lhs, rhs), above = precedes(rhs, lhs);
  return entry.either(below, above);
}

std::optional<Footprint> Guards::footprintOf(const Span &span) {
  std::optional<Polynomial> begin = bounds.lower(span.start, span.given),
                            negatedEnd = bounds.lower(
                                (span.start + span.bytes) * -1, span.given);
  Value isKnown = atLeastZero(0);
  if (span.bytes == 0 || !begin || !negatedEnd)
    return std::nullopt;
  return Footprint{*begin, *negatedEnd * -1, isKnown};
}

Knowledge Guards::knowledgeOf(const Reference &reference) const {
  Bounds trial(outermost);
  Span span(reference);
  if (!trial.lower(span.start, span.given) ||
      !trial.lower(span.start * -1, span.given))
    return Knowledge::None;
  return trial.isLoose() && !isInsideObject(reference.root, reference.address,
                                            reference.bytes)
             ? Knowledge::Loose
             : Knowledge::Bounded;
}

Value Guards::holds(const WithinRow &assumption) {
  std::optional<Polynomial> row;
  if (!outermost.defines(assumption.row)) {
    Value stride = assumption.row.build(entry);
    row = Polynomial::of(entry.max(stride, entry.sub(entry.i64(0), stride)));
  }
  Value test = entry.boolean(true);
  for (unsigned side : {0U, 1U}) {
    std::optional<Polynomial> end =
        bounds.upper(assumption.columns[side] + assumption.bytes[side]);
    std::optional<Polynomial> begin =
        bounds.lower(assumption.columns[1 - side]);
    test = all(test, atLeastZero(row && end && begin
                                     ? std::optional(*row - (*end - *begin))
                                     : std::nullopt));
  }
  return test;
}

Value Guards::all(Value lhs, Value rhs) {
  return lhs && rhs ? entry.both(lhs, rhs) : Value();
}

Value Guards::any(Value lhs, Value rhs) {
  if (lhs && rhs)
    return entry.either(lhs, rhs);
  return lhs ? lhs : rhs;
}

/// The first operation that may store before `nest` starts, or else `nest`.
static Operation *firstEffectUpTo(Operation *nest) {
  Operation *first = nest;
  for (Operation *op = nest; !op->hasTrait<OpTrait::IsIsolatedFromAbove>();
       op = op->getParentOp())
    for (Operation *earlier = op->getPrevNode(); earlier;
         earlier = earlier->getPrevNode())
      if (!isa<arith::ArithDialect>(earlier->getDialect()) &&
          llvm::any_of(referencesIn(earlier),
                       [](const Reference &r) { return r.isWrite(); }))
        first = earlier;
  return first;
}

static bool computeBefore(Value value, Operation *place,
                          DominanceInfo &dominance) {
  if (dominance.properlyDominates(value, place))
    return true;
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumRegions() != 0 || !isPure(op) ||
      !llvm::all_of(op->getOperands(), [&](Value operand) {
        return computeBefore(operand, place, dominance);
      }))
    return false;
  op->moveBefore(place);
  return true;
}

bool Guards::require(Value test, const Twine &claim) {
  if (!test || constantOf(test))
    return test && constantOf(test) != 0;
  Operation *place = firstEffectUpTo(outermost.operation());
  DominanceInfo dominance;
  if (!computeBefore(test, place, dominance))
    return false;
  Builder(place).create<GuardOp>(test, claim.str());
  return true;
}

bool Guards::require(const Dependence &dependence, const Reference &reference) {
  Value test = entry.boolean(true);
  for (const WithinRow &assumption : dependence.assumptions())
    test = all(test, holds(assumption));
  return require(test,
                 "the rows of " + nameOf(reference.root) + " do not overlap");
}

bool Guards::requireDisjoint(ArrayRef<const Reference *> lhs,
                             ArrayRef<const Reference *> rhs) {
  std::vector<Span> others = Span::merge(rhs);
  SmallVector<std::pair<Value, std::string>> tests;
  for (const Span &left : Span::merge(lhs))
    for (const Span &right : others) {
      Value test = disjoint(left, right);
      if (!test || constantOf(test) == 0)
        return false;
      tests.emplace_back(test, nameOf(left.first->root) + " and " +
                                   nameOf(right.first->root) +
                                   " do not overlap");
    }
  return llvm::all_of(tests, [&](const auto &guard) {
    return require(guard.first, guard.second);
  });
}

/// The root that would part the two if it were a `restrict` parameter. That
/// takes a known origin for both, which a pointer read from memory lacks.
static Value rootToRestrict(const Reference &store, const Reference &other) {
  auto kernel = store.op->getParentOfType<func::FuncOp>();
  auto fact = [&](Value root, StringRef name) -> Attribute {
    auto argument = dyn_cast_or_null<BlockArgument>(root);
    return argument && argument.getOwner()->getParentOp() == kernel
               ? kernel.getArgAttr(argument.getArgNumber(), name)
               : Attribute();
  };
  Attribute left = fact(store.root, attr::origin);
  Attribute right = fact(other.root, attr::origin);
  if (!left || !right || left == right)
    return {};
  return fact(store.root, attr::object) ? other.root : store.root;
}

std::string describeOverlap(const Reference &lhs, const Reference &rhs) {
  std::string text = lhs.name() == rhs.name()
                         ? "iterations may overlap at " + lhs.name()
                         : lhs.name() + " and " + rhs.name() + " may overlap";
  text += ", and no test before the loop can rule that out; ";
  if (Value root =
          lhs.isWrite() ? rootToRestrict(lhs, rhs) : rootToRestrict(rhs, lhs))
    return text + "if they never do, pass " + nameOf(root) +
           " as a restrict pointer";
  return text + "if no iteration touches what another writes, put '#pragma "
                "GCC ivdep' before the loop";
}

} // namespace weft
