// Builders, folders and interface methods of the weft dialect.
#include "compiler/ir/Ops.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

#include "compiler/ir/Access.cpp.inc"
#include "compiler/ir/Dialect.cpp.inc"
#define GET_OP_CLASSES
#include "compiler/ir/Ops.cpp.inc"

using namespace mlir;

namespace weft {

void WeftDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "compiler/ir/Ops.cpp.inc"
      >();
}

void registerKernelDialects(DialectRegistry &registry) {
  registry.insert<WeftDialect, affine::AffineDialect, arith::ArithDialect,
                  func::FuncDialect, math::MathDialect, memref::MemRefDialect,
                  scf::SCFDialect, vector::VectorDialect>();
  registerAccessModels(registry);
}

StringRef sourceName(Location location) {
  auto name = location->findInstanceOf<NameLoc>();
  return name ? name.getName().getValue() : "";
}

OpFoldResult AdvanceOp::fold(FoldAdaptor adaptor) {
  return matchPattern(adaptor.getBytes(), m_Zero()) ? getAddress() : Value();
}

OpFoldResult AddressOp::fold(FoldAdaptor) {
  auto view = getMemref().getDefiningOp<ViewOp>();
  return view ? view.getAddress() : Value();
}

OpFoldResult ReverseOp::fold(FoldAdaptor) {
  auto inner = getValue().getDefiningOp<ReverseOp>();
  return inner ? inner.getValue() : Value();
}

LogicalResult GuardOp::canonicalize(GuardOp guard, PatternRewriter &rewriter) {
  if (!matchPattern(guard.getCondition(), m_One()))
    return failure();
  rewriter.eraseOp(guard);
  return success();
}

void ViewOp::build(OpBuilder &builder, OperationState &state, Type element,
                   Value address, ValueRange strides, StringAttr typeClass,
                   bool unaligned) {
  SmallVector<int64_t> shape(strides.size() + 1, ShapedType::kDynamic);
  SmallVector<int64_t> layout = shape;
  layout.back() = 1;
  MemRefLayoutAttrInterface strided;
  if (!strides.empty())
    strided = StridedLayoutAttr::get(builder.getContext(), 0, layout);
  state.addOperands(address);
  state.addOperands(strides);
  state.addTypes(MemRefType::get(shape, element, strided));
  auto &properties = state.getOrAddProperties<Properties>();
  properties.type_class = typeClass;
  if (unaligned)
    properties.unaligned = builder.getUnitAttr();
}

void LoopOp::build(OpBuilder & /*builder*/, OperationState &state, Value limit,
                   ValueRange inits) {
  if (limit)
    state.addOperands(limit);
  state.addOperands(inits);
  state.getOrAddProperties<Properties>().operandSegmentSizes = {
      limit ? 1 : 0, static_cast<int32_t>(inits.size())};
  state.addTypes(inits.getTypes());
  Block &body = state.addRegion()->emplaceBlock();
  body.addArgument(IntegerType::get(state.getContext(), 64), state.location);
  for (Value init : inits)
    body.addArgument(init.getType(), init.getLoc());
}

LogicalResult LoopOp::verifyRegions() {
  if (getBody()->getNumArguments() == 0 ||
      !getBody()->getArgument(0).getType().isInteger(64))
    return emitOpError("needs an i64 counter");
  return success();
}

SmallVector<Region *> LoopOp::getLoopRegions() { return {&getRegion()}; }

MutableArrayRef<OpOperand> LoopOp::getInitsMutable() {
  return getOperation()->getOpOperands().drop_front(getLimit() ? 1 : 0);
}

Block::BlockArgListType LoopOp::getRegionIterArgs() {
  return getBody()->getArguments().drop_front();
}

std::optional<MutableArrayRef<OpOperand>> LoopOp::getYieldedValuesMutable() {
  return getBody()->getTerminator()->getOpOperands().drop_front();
}

std::optional<ResultRange> LoopOp::getLoopResults() { return getResults(); }

std::optional<SmallVector<Value>> LoopOp::getLoopInductionVars() {
  return SmallVector<Value>{getBody()->getArgument(0)};
}

Access LoadOp::describe() {
  return {.base = getAddress(), .element = getType(), .data = getResult()};
}

Access StoreOp::describe() {
  return {.base = getAddress(),
          .element = getValue().getType(),
          .isWrite = true,
          .data = getValue()};
}

Access LoadIfOp::describe() {
  return {.base = getAddress(),
          .element = getType(),
          .mask = getCondition(),
          .data = getResult()};
}

Access StoreIfOp::describe() {
  return {.base = getAddress(),
          .element = getValue().getType(),
          .isWrite = true,
          .mask = getCondition(),
          .data = getValue()};
}

Access AppendOp::describe() {
  return {.base = getAddress(),
          .element = getValues().front().getType(),
          .isWrite = true,
          .lanes = llvm::ElementCount::getFixed(getValues().size())};
}

static Access scattered(Value address, ValueRange data, Value mask,
                        bool isWrite) {
  auto type = cast<VectorType>(data.front().getType());
  return {.base = address,
          .element = type.getElementType(),
          .isWrite = isWrite,
          .lanes = lanesOf(type),
          .mask = mask,
          .isScattered = true,
          .data = data.size() == 1 ? data.front() : Value()};
}

Access LoadGroupOp::describe() {
  return scattered(getAddress(), getMembers(), getMask(), /*isWrite=*/false);
}
Access StoreGroupOp::describe() {
  return scattered(getAddress(), getMembers(), getMask(), /*isWrite=*/true);
}
Access GatherOp::describe() {
  return scattered(getAddress(), getResult(), getMask(), /*isWrite=*/false);
}
Access ScatterOp::describe() {
  return scattered(getAddress(), getValue(), getMask(), /*isWrite=*/true);
}
Access ExpandLoadOp::describe() {
  return scattered(getAddress(), getResult(), getMask(), /*isWrite=*/false);
}
Access CompressStoreOp::describe() {
  return scattered(getAddress(), getValue(), getMask(), /*isWrite=*/true);
}

} // namespace weft
