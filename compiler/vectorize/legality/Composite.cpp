// Reads the recurrences that mix several operations.
#include "compiler/vectorize/legality/Recurrence.h"

using namespace mlir;

namespace weft {
namespace {

bool isLinear(const Cycle &cycle, Loop loop) {
  auto isOwn = [&](Value value) { return cycle.contains(value); };
  return llvm::all_of(cycle.ops, [&](Operation *op) {
    if (isa<arith::MulIOp>(op))
      return !loop.defines(op->getOperand(0)) ||
             !loop.defines(op->getOperand(1));
    if (isa<arith::ShLIOp>(op))
      return isOwn(op->getOperand(0)) && constantOf(op->getOperand(1));
    return isa<arith::AddIOp, arith::SubIOp>(op);
  });
}

/// Reads a shift of the carried value, followed by masks that stay the same and
/// by outside terms that are all joined by `|` or all by `^`.
bool readShift(Recurrence &recurrence, Loop loop) {
  const Cycle &cycle = recurrence.cycle;
  auto isOwn = [&](Value value) { return cycle.contains(value); };
  auto isShift = [&](Operation *op) {
    return isa_and_present<arith::ShLIOp, arith::ShRUIOp>(op) &&
           op->getOperand(0) == recurrence.carried() &&
           !loop.defines(op->getOperand(1));
  };
  std::optional<vector::CombiningKind> combiner;
  bool isMasked = false;
  Operation *op = loop.nextOf(recurrence.carried()).getDefiningOp();
  while (isa_and_present<arith::AndIOp, arith::OrIOp, arith::XOrIOp>(op) &&
         llvm::count_if(op->getOperands(), isOwn) == 1) {
    unsigned own = isOwn(op->getOperand(0)) ? 0 : 1;
    auto kind = isa<arith::OrIOp>(op) ? vector::CombiningKind::OR
                                      : vector::CombiningKind::XOR;
    bool masks = isa<arith::AndIOp>(op);
    if (masks ? loop.defines(op->getOperand(1 - own))
              : std::exchange(combiner, kind).value_or(kind) != kind)
      return false;
    isMasked |= masks;
    op = op->getOperand(own).getDefiningOp();
  }
  recurrence.combiner = combiner.value_or(vector::CombiningKind::XOR);
  if (isShift(op)) {
    recurrence.shift = {isa<arith::ShLIOp>(op) ? Shift::Kind::Left
                                               : Shift::Kind::Right,
                        op->getOperand(1)};
    return true;
  }
  if (isMasked || !isa_and_present<arith::OrIOp, arith::XOrIOp>(op))
    return false;
  Operation *left = op->getOperand(0).getDefiningOp(),
            *right = op->getOperand(1).getDefiningOp();
  if (isa_and_present<arith::ShRUIOp>(left))
    std::swap(left, right);
  if (!isShift(left) || !isShift(right) || !isa<arith::ShLIOp>(left) ||
      !isa<arith::ShRUIOp>(right))
    return false;
  recurrence.shift = {Shift::Kind::RotateLeft, left->getOperand(1)};
  return constantOf(left->getOperand(1)).value_or(0) +
             constantOf(right->getOperand(1)).value_or(0) ==
         bitsOf(recurrence.carried().getType());
}

/// Values are compared by size and moved, but never computed from each other.
bool holdsRecords(const Cycle &cycle, Loop loop) {
  SetVector<Value> moved;
  for (Value carried : cycle.carried)
    moved.insert(loop.nextOf(carried));
  for (size_t i = 0; i < moved.size(); ++i) {
    Operation *op = moved[i].getDefiningOp();
    if (!op || !cycle.contains(moved[i]))
      continue;
    if (!isa<arith::SelectOp, arith::MinSIOp, arith::MaxSIOp, arith::MinUIOp,
             arith::MaxUIOp, arith::MinNumFOp, arith::MaxNumFOp>(op))
      return false;
    moved.insert_range(op->getOperands().take_back(2));
  }
  // Each must be able to stay as it is, and be compared with data.
  auto isOrdering = [&](Operation *op) {
    auto integers = dyn_cast<arith::CmpIOp>(op);
    return (isa<arith::CmpFOp>(op) ||
            (integers && integers.getPredicate() > arith::CmpIPredicate::ne)) &&
           llvm::all_of(op->getOperands(),
                        [&](Value v) { return loop.defines(v); });
  };
  return llvm::all_of(cycle.carried,
                      [&](Value v) {
                        return moved.contains(v) &&
                               cycle.contains(loop.nextOf(v));
                      }) &&
         llvm::any_of(cycle.ops, isOrdering);
}

/// Walks from the next value back to the carried one.
class LinkReader {
public:
  explicit LinkReader(const Cycle &cycle) : cycle(cycle) {}

  bool read(Value value) {
    if (value == cycle.carried.front())
      return true;
    Operation *op = value.getDefiningOp();
    if (auto select = dyn_cast<arith::SelectOp>(op))
      return readSelect(select);
    if (isa<arith::SubIOp>(op))
      return cycle.contains(op->getOperand(0)) &&
             link(Link::Kind::Subtract, op->getOperands());
    if (isa<arith::MinSIOp, arith::MinUIOp>(op))
      return link(Link::Kind::Min, op->getOperands());
    if (isa<arith::MaxSIOp, arith::MaxUIOp>(op))
      return link(Link::Kind::Max, op->getOperands());
    return isa<arith::AddIOp>(op) && link(Link::Kind::Add, op->getOperands());
  }

  SmallVector<Link> links;

private:
  bool link(Link::Kind kind, ValueRange pair) {
    unsigned own = cycle.contains(pair[0]) ? 0 : 1;
    if (!cycle.contains(pair[own]) || cycle.contains(pair[1 - own]) ||
        !read(pair[own]))
      return false;
    links.push_back({kind, pair[1 - own]});
    return true;
  }

  bool readSelect(arith::SelectOp select) {
    using P = arith::CmpIPredicate;
    auto test = select.getCondition().getDefiningOp<arith::CmpIOp>();
    if (!test || test.getPredicate() <= P::ne)
      return false;
    bool isLess = llvm::is_contained({P::slt, P::sle, P::ult, P::ule},
                                     test.getPredicate());
    Values arms(select->getOperands().drop_front());
    for (bool isSwapped : {false, true}) {
      Link::Kind kind = isLess != isSwapped ? Link::Kind::Min : Link::Kind::Max;
      if (llvm::equal(arms, test->getOperands()))
        return link(kind, arms);
      // sum > 0 ? sum + x : x
      auto sum = arms[0].getDefiningOp<arith::AddIOp>();
      if (sum && constantOf(test.getRhs()) == 0 && !cycle.contains(arms[1]) &&
          std::ranges::is_permutation(Values(sum->getOperands()),
                                      Values{test.getLhs(), arms[1]}) &&
          link(kind, test->getOperands())) {
        links.push_back({Link::Kind::Add, arms[1]});
        return true;
      }
      std::swap(arms[0], arms[1]);
    }
    return false;
  }

  const Cycle &cycle;
};

} // namespace

Recurrence::Kind classifyComposite(Recurrence &recurrence, Loop loop) {
  using Kind = Recurrence::Kind;
  const Cycle &cycle = recurrence.cycle;
  // Without a known length, these are mostly hashes of short strings.
  if (cycle.carried.empty() || !loop.trips() ||
      !llvm::all_of(cycle.ops, isPure))
    return Kind::Serial;
  Type type = recurrence.carried().getType();
  if (cycle.carried.size() == 1 && type.isInteger() && bitsOf(type) >= 8) {
    if (isLinear(cycle, loop))
      return Kind::Linear;
    if (readShift(recurrence, loop))
      return Kind::Shift;
    LinkReader reader(cycle);
    // In fewer bits, the sums of a vector's terms would often wrap.
    if (bitsOf(type) >= 32 && reader.read(loop.nextOf(recurrence.carried()))) {
      recurrence.links = std::move(reader.links);
      return Kind::BoundedSum;
    }
  }
  return holdsRecords(cycle, loop) ? Kind::Records : Kind::Serial;
}

} // namespace weft
