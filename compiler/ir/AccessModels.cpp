// External models of the access interface for upstream's dialects.
#include "compiler/ir/Access.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace weft {

llvm::ElementCount lanesOf(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return llvm::ElementCount::getFixed(1);
  return llvm::ElementCount::get(vector.getNumElements(), vector.isScalable());
}

namespace {

template <typename Op> Value storedValue(Op op) {
  if constexpr (requires { op.getValueToStore(); })
    return op.getValueToStore();
  return {};
}

template <typename Op> Value baseOf(Op op) {
  if constexpr (requires { op.getBase(); })
    return op.getBase();
  else
    return op.getMemref();
}

template <typename Op, bool Scattered = false>
struct Model : AccessOpInterface::ExternalModel<Model<Op, Scattered>, Op> {
  Access describe(Operation *operation) const {
    auto op = cast<Op>(operation);
    Value stored = storedValue(op);
    Access access{.base = baseOf(op),
                  .isWrite = static_cast<bool>(stored),
                  .operands = llvm::to_vector_of<Value, 4>(op.getIndices()),
                  .isScattered = Scattered,
                  .data = stored ? stored : operation->getResult(0)};
    Type type = access.data.getType();
    access.element = getElementTypeOrSelf(type);
    access.lanes = lanesOf(type);
    if constexpr (requires { op.getAffineMap(); })
      access.subscripts = op.getAffineMap();
    else
      access.subscripts = AffineMap::getMultiDimIdentityMap(
          access.operands.size(), op.getContext());
    if constexpr (requires { op.getMask(); })
      access.mask = op.getMask();
    // Only a 1-D vector along the last dimension is consecutive in memory.
    if (auto vector = dyn_cast<VectorType>(type))
      access.isScattered |= vector.getRank() != 1;
    if constexpr (requires { op.getPermutationMap(); })
      access.isScattered |=
          !op.getPermutationMap().isMinorIdentity() || op.hasOutOfBoundsDim();
    return access;
  }
};

template <bool Scattered, typename... Ops> void attach(MLIRContext *context) {
  (Ops::template attachInterface<Model<Ops, Scattered>>(*context), ...);
}

} // namespace

void registerAccessModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, affine::AffineDialect *) {
    attach<false, affine::AffineLoadOp, affine::AffineStoreOp,
           affine::AffineVectorLoadOp, affine::AffineVectorStoreOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, memref::MemRefDialect *) {
    attach<false, memref::LoadOp, memref::StoreOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, vector::VectorDialect *) {
    using namespace vector;
    attach<false, TransferReadOp, TransferWriteOp, vector::LoadOp,
           vector::StoreOp, MaskedLoadOp, MaskedStoreOp>(context);
    attach<true, vector::GatherOp, vector::ScatterOp, vector::ExpandLoadOp,
           vector::CompressStoreOp>(context);
  });
}

} // namespace weft
