// An OpBuilder with a current location, and the few steps that all code needs.
#include "frontend/lowering/Emitter.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {

Value Emitter::constant(Type type, int64_t value) {
  if (isa<FloatType>(type))
    return emit<arith::ConstantOp>(
        getFloatAttr(type, static_cast<double>(value)));
  APInt bits = APInt(64, value).trunc(type.getIntOrFloatBitWidth());
  return emit<arith::ConstantOp>(getIntegerAttr(type, bits));
}

Value Emitter::negation(Value condition) {
  return emit<arith::XOrIOp>(condition, truth(true));
}

Value Emitter::both(Value lhs, Value rhs) {
  if (!lhs || !rhs)
    return lhs ? lhs : rhs;
  return emit<arith::AndIOp>(lhs, rhs);
}

Value Emitter::either(Value lhs, Value rhs) {
  if (!lhs || !rhs)
    return lhs ? lhs : rhs;
  return emit<arith::OrIOp>(lhs, rhs);
}

Value Emitter::resize(Value integer, Type type, bool isSigned) {
  if (integer.getType() == type)
    return integer;
  if (integer.getType().getIntOrFloatBitWidth() > type.getIntOrFloatBitWidth())
    return emit<arith::TruncIOp>(type, integer);
  if (isSigned)
    return emit<arith::ExtSIOp>(type, integer);
  return emit<arith::ExtUIOp>(type, integer);
}

Value Emitter::advance(Value address, int64_t offset) {
  if (offset == 0)
    return address;
  return emit<AdvanceOp>(getI64Type(), address, bytes(offset));
}

Value Emitter::load(Type type, Value slot) {
  return emit<LoadOp>(type, slot, StringAttr(), UnitAttr());
}

void Emitter::store(Value value, Value slot) {
  emit<StoreOp>(value, slot, StringAttr(), UnitAttr());
}

Value Emitter::choose(Value condition, Type type, function_ref<Value()> then,
                      function_ref<Value()> otherwise) {
  auto branch = emit<scf::IfOp>(type ? TypeRange(type) : TypeRange(), condition,
                                /*addThenBlock=*/true, /*addElseBlock=*/true);
  auto fill = [&](Block *block, function_ref<Value()> alternative) {
    InsertionGuard guard(*this);
    setInsertionPointToEnd(block);
    Value result = alternative();
    setInsertionPointToEnd(block);
    emit<scf::YieldOp>(type ? ValueRange(result) : ValueRange());
  };
  fill(branch.thenBlock(), then);
  fill(branch.elseBlock(), otherwise);
  return type ? branch.getResult(0) : Value();
}

} // namespace weft
