// Takes the multiples of its divisor out of a dividend.
//
//   (base + size * %i) / size  ->  base / size + %i
#include "compiler/analysis/Exact.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/raise/Steps.h"

using namespace mlir;

namespace weft {

/// The start of the outermost loop around `op` in which `value` is fixed.
static Operation *placeFor(const Polynomial &value, Operation *op) {
  for (Loop loop : Loop::nestAround(op))
    if (!loop.defines(value))
      return loop.operation();
  return op;
}

static bool divideOut(Operation *op, Loop nest) {
  Value divisor = op->getOperand(1);
  if (nest.defines(divisor) || constantOf(divisor))
    return false;
  ExactReader reader;
  Polynomial rest = reader.read(op->getOperand(0)), size = reader.read(divisor),
             whole;
  if (size.terms().size() != 1 || size.asConstant())
    return false;
  for (const Polynomial::Term &term : rest.terms())
    whole = whole + Polynomial(term).dividedBy(size.terms()[0]).value_or(0);
  if (!nest.defines(whole))
    return false;
  // Rounding is toward zero, so all parts must have one sign.
  rest = rest - whole * size;
  reader.provisos.append({size - 1, INT32_MAX - size, whole, INT32_MAX - whole,
                          rest, INT64_MAX / 4 - rest});
  Guards guards(op);
  Value test = guards.builder().boolean(true);
  for (const Polynomial &proviso : reader.provisos)
    test = guards.all(test, guards.nonNegative(proviso));
  if (!guards.require(test, "what is divided by " + nameOf(divisor) +
                                " is not negative"))
    return false;

  Builder before(placeFor(rest, op)), builder(op);
  unsigned bits = bitsOf(divisor.getType());
  Value part = before.resize(rest.build(before), bits);
  if (isa<arith::RemSIOp, arith::RemUIOp>(op)) {
    op->getResult(0).replaceAllUsesWith(
        before.createOrFold<arith::RemUIOp>(part, divisor));
  } else {
    Value sum = builder.add(
        before.resize(before.createOrFold<arith::DivSIOp>(part, divisor), 64),
        whole.build(builder));
    op->getResult(0).replaceAllUsesWith(
        bits == 64
            ? sum
            : builder.create<arith::TruncIOp>(
                  divisor.getType(), sum, arith::IntegerOverflowFlags::nsw));
  }
  op->erase();
  return true;
}

bool reduceQuotients(Loop nest) {
  bool changed = false;
  nest->walk([&](Operation *op) {
    if (isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(op))
      changed |= divideOut(op, nest);
  });
  return changed;
}

} // namespace weft
