// Short spellings for the IR that weft's passes build most.
#include "compiler/ir/Builder.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace weft {

std::optional<int64_t> constantOf(Value value) {
  APInt constant;
  if (!matchPattern(value, m_ConstantInt(&constant)))
    return std::nullopt;
  return constant.trySExtValue();
}

unsigned bitsOf(Type type) {
  Type element = getElementTypeOrSelf(type);
  return element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
}

VectorType vectorOf(Type element, llvm::ElementCount lanes) {
  return VectorType::get({lanes.getKnownMinValue()}, element,
                         {lanes.isScalable()});
}

bool mayTrapOnRemainder(Operation *op) {
  return op
      ->walk([](Operation *nested) {
        if (!isa<arith::RemSIOp, arith::RemUIOp>(nested))
          return WalkResult::advance();
        int64_t divisor = constantOf(nested->getOperand(1)).value_or(0);
        return divisor == 0 || divisor == -1 ? WalkResult::interrupt()
                                             : WalkResult::advance();
      })
      .wasInterrupted();
}

static Type withElement(Type type, Type element) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.clone(element) : element;
}

Builder Builder::after(Operation *op) {
  Builder builder(op);
  builder.setInsertionPointAfter(op);
  return builder;
}

Value Builder::integer(Type type, int64_t value) {
  TypedAttr constant = IntegerAttr::get(
      getElementTypeOrSelf(type), APInt(64, value, true).trunc(bitsOf(type)));
  if (auto vector = dyn_cast<VectorType>(type))
    constant = DenseElementsAttr::get(vector, Attribute(constant));
  return create<arith::ConstantOp>(constant);
}

Value Builder::zero(Type type) {
  return create<arith::ConstantOp>(getZeroAttr(type));
}

Value Builder::add(Value lhs, Value rhs) {
  return createOrFold<arith::AddIOp>(lhs, rhs);
}
Value Builder::sub(Value lhs, Value rhs) {
  return createOrFold<arith::SubIOp>(lhs, rhs);
}
Value Builder::mul(Value lhs, Value rhs) {
  return createOrFold<arith::MulIOp>(lhs, rhs);
}
Value Builder::div(Value lhs, Value rhs) {
  return createOrFold<arith::DivSIOp>(lhs, rhs);
}
Value Builder::min(Value lhs, Value rhs) {
  return createOrFold<arith::MinSIOp>(lhs, rhs);
}
Value Builder::max(Value lhs, Value rhs) {
  return createOrFold<arith::MaxSIOp>(lhs, rhs);
}
Value Builder::compare(Predicate predicate, Value lhs, Value rhs) {
  return createOrFold<arith::CmpIOp>(predicate, lhs, rhs);
}
Value Builder::advance(Value address, Value bytes) {
  return createOrFold<AdvanceOp>(address, bytes);
}

Value Builder::both(Value lhs, Value rhs) {
  if (!lhs || !rhs)
    return lhs ? lhs : rhs;
  return createOrFold<arith::AndIOp>(lhs, rhs);
}

Value Builder::either(Value lhs, Value rhs) {
  return lhs && rhs ? createOrFold<arith::OrIOp>(lhs, rhs) : Value();
}

Value Builder::select(Value condition, Value ifTrue, Value ifFalse) {
  return condition ? createOrFold<arith::SelectOp>(condition, ifTrue, ifFalse)
                   : ifTrue;
}

Value Builder::invert(Value condition) {
  return createOrFold<arith::XOrIOp>(condition,
                                     integer(condition.getType(), 1));
}

Value Builder::resize(Value value, unsigned bits, bool isSigned) {
  Type type = withElement(value.getType(), getIntegerType(bits));
  if (type == value.getType())
    return value;
  if (getElementTypeOrSelf(value).isIndex())
    return createOrFold<arith::IndexCastOp>(type, value);
  if (bits < bitsOf(value.getType()))
    return createOrFold<arith::TruncIOp>(type, value);
  return isSigned ? createOrFold<arith::ExtSIOp>(type, value)
                  : createOrFold<arith::ExtUIOp>(type, value);
}

Value Builder::index(Value value) {
  if (value.getType().isIndex())
    return value;
  return createOrFold<arith::IndexCastOp>(getIndexType(), value);
}

Value Builder::bitcast(Value value, Type element) {
  Type type = withElement(value.getType(), element);
  return type == value.getType() ? value
                                 : createOrFold<arith::BitcastOp>(type, value);
}

Value Builder::splat(Value scalar, llvm::ElementCount lanes) {
  return createOrFold<vector::BroadcastOp>(vectorOf(scalar.getType(), lanes),
                                           scalar);
}

Value Builder::laneCount(llvm::ElementCount lanes) {
  Value count = i64(lanes.getKnownMinValue());
  if (!lanes.isScalable())
    return count;
  return mul(resize(create<vector::VectorScaleOp>(), 64), count);
}

Value Builder::laneNumbers(llvm::ElementCount lanes) {
  return resize(create<vector::StepOp>(vectorOf(getIndexType(), lanes)), 64);
}

Operation *Builder::forLoop(Value lower, Value upper, Value step,
                            ValueRange inits,
                            function_ref<Values(Value, ValueRange)> body) {
  auto loop =
      create<scf::ForOp>(lower, upper, step, inits,
                         [](OpBuilder &, Location, Value, ValueRange) {});
  InsertionGuard guard(*this);
  setInsertionPointToEnd(loop.getBody());
  create<scf::YieldOp>(body(loop.getInductionVar(), loop.getRegionIterArgs()));
  return loop;
}

Operation *Builder::forLoop(Value trips, ValueRange inits,
                            function_ref<Values(Value, ValueRange)> body) {
  Value lower = i64(0);
  return forLoop(lower, trips, i64(1), inits, body);
}

LoopOp Builder::whileLoop(Value limit, ValueRange inits,
                          function_ref<Values(Value, ValueRange)> body) {
  auto loop = create<LoopOp>(limit, inits);
  InsertionGuard guard(*this);
  setInsertionPointToEnd(loop.getBody());
  Values next = body(loop.getBody()->getArgument(0), loop.getRegionIterArgs());
  create<NextOp>(next.front(), ValueRange(next).drop_front());
  return loop;
}

Values Builder::when(Value condition, ValueRange otherwise,
                     function_ref<Values()> body) {
  if (!condition)
    return body();
  auto branch = create<scf::IfOp>(otherwise.getTypes(), condition,
                                  /*addThenBlock=*/true, !otherwise.empty());
  InsertionGuard guard(*this);
  setInsertionPointToEnd(branch.thenBlock());
  create<scf::YieldOp>(body());
  if (!otherwise.empty()) {
    setInsertionPointToEnd(branch.elseBlock());
    create<scf::YieldOp>(otherwise);
  }
  return branch.getResults();
}

Values Builder::inlineCopy(Block &block, ValueRange arguments) {
  IRMapping mapping;
  mapping.map(block.getArguments(), arguments);
  for (Operation &op : block.without_terminator())
    clone(op, mapping);
  return llvm::map_to_vector(
      block.getTerminator()->getOperands(),
      [&](Value value) { return mapping.lookupOrDefault(value); });
}

} // namespace weft
