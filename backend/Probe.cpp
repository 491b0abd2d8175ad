// Decides which of an operation's operands matter to its cost.
#include "backend/Probe.h"

#include "compiler/ir/Ops.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace weft {

bool isFree(Operation *op) {
  // A load can fill every lane.
  if (auto broadcast = dyn_cast<vector::BroadcastOp>(op))
    return isa_and_nonnull<affine::AffineLoadOp, memref::LoadOp, LoadOp>(
        broadcast.getSource().getDefiningOp());
  return op->hasTrait<OpTrait::ConstantLike>() ||
         op->hasTrait<OpTrait::IsTerminator>() ||
         isa<ViewOp, AddressOp, AllocaOp, DomainErrorOp>(op);
}

/// The constant that stands for `operand` in a probe; null for an argument.
static TypedAttr standIn(OpOperand &operand) {
  Operation *op = operand.getOwner();
  Value value = operand.get();
  if (isa<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(op) &&
      operand.getOperandNumber() == 1 &&
      (matchPattern(value, m_Constant()) ||
       value.getDefiningOp<vector::BroadcastOp>())) {
    Builder builder(op->getContext());
    return builder.getOneAttr(value.getType());
  }
  bool matters =
      operand.getOperandNumber() > 0 &&
      isa<arith::MulIOp, arith::DivSIOp, arith::DivUIOp, arith::RemSIOp,
          arith::RemUIOp, LoadGroupOp, StoreGroupOp, vector::MaskedLoadOp>(op);
  TypedAttr constant;
  if (matters && !value.getType().isIndex())
    matchPattern(value, m_Constant(&constant));
  return constant;
}

SmallString<128> probeKey(Operation *op) {
  SmallString<128> key;
  auto add = [&](auto uniqued) {
    const void *pointer = uniqued.getAsOpaquePointer();
    key.append(StringRef(reinterpret_cast<char *>(&pointer), sizeof pointer));
  };
  add(op->getName());
  // An access costs the same whatever its subscripts.
  if (!isa<affine::AffineReadOpInterface, affine::AffineWriteOpInterface>(op))
    add(op->getAttrDictionary());
  for (OpOperand &operand : op->getOpOperands()) {
    add(operand.get().getType());
    add(standIn(operand));
  }
  llvm::for_each(op->getResultTypes(), add);
  return key;
}

OwningOpRef<ModuleOp> createProbe(Operation *op) {
  OpBuilder builder(op->getContext());
  Location at = builder.getUnknownLoc();
  OwningOpRef<ModuleOp> module = ModuleOp::create(at);
  builder.setInsertionPointToEnd(module->getBody());
  auto function = builder.create<func::FuncOp>(at, probeName,
                                               builder.getFunctionType({}, {}));
  Block *body = function.addEntryBlock();
  builder.setInsertionPointToEnd(body);

  auto inputFor = [&](OpOperand &operand) -> Value {
    if (TypedAttr constant = standIn(operand))
      return builder.create<arith::ConstantOp>(at, constant);
    auto memref = dyn_cast<MemRefType>(operand.get().getType());
    if (!memref)
      return body->addArgument(operand.get().getType(), at);
    Value any = body->addArgument(builder.getI64Type(), at);
    return builder.create<ViewOp>(at, memref.getElementType(), any,
                                  SmallVector<Value>(memref.getRank() - 1, any),
                                  StringAttr(), /*unaligned=*/false);
  };
  SmallVector<Value> inputs =
      llvm::map_to_vector(op->getOpOperands(), inputFor);
  Operation *copy = builder.cloneWithoutRegions(*op);
  copy->setOperands(inputs);

  SmallVector<Value> results = copy->getResults();
  // A guard needs an exit code to return.
  if (results.empty())
    results.push_back(
        builder.create<arith::ConstantOp>(at, builder.getI32IntegerAttr(1)));
  builder.create<func::ReturnOp>(at, results);
  function.setType(builder.getFunctionType(body->getArgumentTypes(),
                                           ValueRange(results).getTypes()));
  return module;
}

} // namespace weft
