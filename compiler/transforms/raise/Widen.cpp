// Moves index arithmetic from C's narrow types to 64 bits.
//
//   extsi(addi nsw (muli nsw %i, %ld), %j)  ->  extsi %i * extsi %ld + extsi %j
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/raise/Steps.h"

using namespace mlir;

namespace weft {
namespace {

bool isExtension(Operation *op) {
  return isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(op);
}

bool isModular(Operation *op) {
  if (isa_and_present<arith::ShLIOp>(op))
    return constantOf(op->getOperand(1)).has_value();
  return isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp,
                         arith::TruncIOp>(op);
}

class Widener {
public:
  explicit Widener(Builder &builder) : builder(builder) {}

  Value exact(Value value, bool isSigned) {
    if (bitsOf(value.getType()) == 64)
      return flatten(value);
    if (Value known = memo.lookup({value, isSigned}))
      return known;
    Value wide = ++steps < maxSteps ? distribute(value, isSigned) : Value();
    if (!wide)
      wide = place(value).resize(value, 64, isSigned);
    return memo[{value, isSigned}] = wide;
  }

  /// Widens the extensions among the symbols of a 64-bit value.
  Polynomial flatten(Polynomial value) {
    for (Value symbol : value.symbols())
      if (Operation *op = symbol.getDefiningOp(); isExtension(op)) {
        Value wide = exact(op->getOperand(0), isa<arith::ExtSIOp>(op));
        Operation *same = wide.getDefiningOp();
        if (!isExtension(same) || same->getOperand(0) != op->getOperand(0))
          value = value.substitute(symbol, Polynomial::of(wide));
      }
    return value;
  }

private:
  static constexpr unsigned maxSteps = 200;

  Value flatten(Value value) {
    Polynomial before = Polynomial::of(value), after = flatten(before);
    if (after == before)
      return value;
    Builder at = place(value);
    return after.build(at);
  }

  /// New values go right after the old, so that invariant ones stay invariant.
  Builder place(Value value) {
    Builder at = builder;
    at.setInsertionPointAfterValue(value);
    at.setLoc(value.getLoc());
    // Earlier results of this widening may lie there, and be needed.
    while (at.getInsertionPoint() != at.getBlock()->end() &&
           created.contains(&*at.getInsertionPoint()))
      at.setInsertionPointAfter(&*at.getInsertionPoint());
    at.setListener(&recorder);
    return at;
  }

  Value rebuild(Operation *op, Value lhs, Value rhs, StringRef name = "") {
    Builder at = place(op->getResult(0));
    OperationState state(op->getLoc(),
                         name.empty() ? op->getName().getStringRef() : name,
                         {lhs, rhs}, lhs.getType());
    return at.OpBuilder::create(state)->getResult(0);
  }

  Value distribute(Value value, bool isSigned) {
    Operation *op = value.getDefiningOp();
    if (!op)
      return {};
    auto operand = [&](unsigned number) {
      return exact(op->getOperand(number), isSigned);
    };
    if (isa<arith::ExtUIOp>(op) || (isa<arith::ExtSIOp>(op) && isSigned))
      return exact(op->getOperand(0), isa<arith::ExtSIOp>(op));
    if (isSigned ? isa<arith::MinSIOp, arith::MaxSIOp>(op)
                 : isa<arith::MinUIOp, arith::MaxUIOp>(op))
      return rebuild(op, operand(0), operand(1),
                     isa<arith::MinSIOp, arith::MinUIOp>(op)
                         ? arith::MinSIOp::getOperationName()
                         : arith::MaxSIOp::getOperationName());
    if (isSigned ? isa<arith::DivSIOp, arith::ShRSIOp>(op)
                 : isa<arith::DivUIOp, arith::ShRUIOp>(op))
      return distributeQuotient(op, isSigned);
    if (!isModular(op))
      return {};
    if (isSigned &&
        cast<arith::ArithIntegerOverflowFlagsInterface>(op).hasNoSignedWrap())
      return isa<arith::TruncIOp>(op) ? operand(0)
                                      : rebuild(op, operand(0), operand(1));
    return guarded(value, isSigned);
  }

  /// Only a quotient of counters is worth 64 bits: it can then be bounded.
  Value distributeQuotient(Operation *op, bool isSigned) {
    if (constantOf(op->getOperand(1)).value_or(0) <= 0 || !Loop::around(op))
      return {};
    Value dividend = exact(op->getOperand(0), isSigned);
    if (!isOfCounters(Polynomial::of(dividend), op))
      return {};
    return rebuild(op, dividend, exact(op->getOperand(1), isSigned));
  }

  static bool isOfCounters(const Polynomial &value, Operation *inside) {
    Loop nest = Loop::nestAround(inside).front();
    return !value.mentions([&](Value symbol) {
      return nest.defines(symbol) && !Loop::withCounter(symbol);
    });
  }

  /// An i64 with the same low bits as `value`.
  Value congruent(Value value, bool isSigned) {
    Operation *op = value.getDefiningOp();
    if (constantOf(value))
      return exact(value, true);
    if (isExtension(op) && bitsOf(value.getType()) == 64)
      if (Value narrow = op->getOperand(0); bitsOf(narrow.getType()) >= bits)
        return congruent(narrow, isSigned);
    if (!isModular(op) || !Loop::around(op) || ++steps > maxSteps)
      return exact(value, isSigned);
    Value lhs = congruent(op->getOperand(0), isSigned);
    if (isa<arith::TruncIOp>(op))
      return lhs;
    return rebuild(op, lhs, congruent(op->getOperand(1), isSigned));
  }

  Value guarded(Value value, bool isSigned) {
    Operation *op = value.getDefiningOp();
    if (!Loop::around(op) || steps + 1 >= maxSteps)
      return {};
    unsigned width = bitsOf(value.getType());
    unsigned outer = std::exchange(bits, width);
    Value wide = congruent(value, isSigned);
    bits = outer;
    if (Ranges().fits(wide, width, isSigned))
      return wide;
    // Data that is cut to a few bits is meant to wrap.
    Polynomial polynomial = Polynomial::of(wide);
    if (width < 32 && !isOfCounters(polynomial, op))
      return {};
    Guards guards(op);
    Value fits = guards.within(polynomial, isSigned ? llvm::minIntN(width) : 0,
                               llvm::maxIntN(width + (isSigned ? 0 : 1)));
    return guards.require(fits, "indices do not wrap around") ? wide : Value();
  }

  struct Recorder : OpBuilder::Listener {
    explicit Recorder(DenseSet<Operation *> &ops) : ops(ops) {}
    void notifyOperationInserted(Operation *op,
                                 OpBuilder::InsertPoint) override {
      ops.insert(op);
    }
    DenseSet<Operation *> &ops;
  };

  Builder &builder;
  DenseMap<std::pair<Value, unsigned>, Value> memo;
  DenseSet<Operation *> created;
  Recorder recorder{created};
  unsigned steps = 0, bits = 64;
};

} // namespace

Value widen(Builder &builder, Value value, bool isSigned) {
  return Widener(builder).exact(value, isSigned);
}

bool widenAddresses(Loop nest) {
  bool changed = false;
  for (const Reference &reference : referencesIn(nest.operation())) {
    Builder builder(reference.op);
    Polynomial address = Widener(builder).flatten(reference.address);
    if (address == reference.address)
      continue;
    // The address is the last operand of both `weft.load` and `weft.store`.
    reference.op->getOpOperands().back().set(
        reference.buildAddress(builder, address));
    changed = true;
  }
  return changed;
}

} // namespace weft
