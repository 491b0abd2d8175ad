// Guards that a loop's parameters are small, so that its lanes can be narrow.
//
//   for { (a[i] * %gain) >> 8 }  ->  guard %gain is small; the same with
//                                    min(max(%gain, -32767), 32767)
#include "compiler/analysis/Ranges.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/narrow/Narrow.h"

using namespace mlir;

namespace weft {
namespace {

class Assumer {
public:
  Assumer(Loop loop, const Smallness &limits)
      : loop(loop), guards(loop.operation()), limits(limits) {}

  bool run() {
    for (Operation &op : loop.body())
      if (isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::MinSIOp,
              arith::MaxSIOp, arith::SelectOp, arith::CmpIOp>(op))
        for (OpOperand &operand : op.getOpOperands())
          if (operand.get().getType().isInteger(32) &&
              !guards.nest().defines(operand.get()))
            operand.set(
                rebuild(operand.get(), isa<arith::AddIOp, arith::SubIOp>(op)
                                           ? limits.addend
                                           : limits.other));
    return changed;
  }

private:
  /// Parameters are bounded where they enter, so `255 - t` still mirrors `t`.
  Value rebuild(Value value, std::pair<int64_t, int64_t> range) {
    if (Value known = rebuilt.lookup(value))
      return known;
    Builder &builder = guards.builder();
    Operation *op = value.getDefiningOp();
    if (isa_and_present<arith::AddIOp, arith::SubIOp>(op) &&
        constantOf(op->getOperand(0)).has_value() !=
            constantOf(op->getOperand(1)).has_value()) {
      Values operands = llvm::map_to_vector(
          op->getOperands(), [&](Value v) { return rebuild(v, range); });
      Operation *copy = builder.clone(*op);
      copy->setOperands(operands);
      return rebuilt[value] = copy->getResult(0);
    }
    Ranges ranges;
    if (constantOf(value) ||
        (ranges.min(value) >= range.first && ranges.max(value) <= range.second))
      return value;
    Value small = builder.min(
        builder.max(value, builder.integer(value.getType(), range.first)),
        builder.integer(value.getType(), range.second));
    Value source = isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(op)
                       ? op->getOperand(0)
                       : value;
    if (!guards.require(builder.compare(Builder::Predicate::eq, small, value),
                        nameOf(source) + " is from " + Twine(range.first) +
                            " to " + Twine(range.second)))
      return value;
    changed = true;
    return rebuilt[value] = small;
  }

  Loop loop;
  Guards guards;
  const Smallness &limits;
  DenseMap<Value, Value> rebuilt;
  bool changed = false;
};

} // namespace

bool assumeSmallParameters(Loop loop, const Smallness &limits) {
  return Assumer(loop, limits).run();
}

} // namespace weft
