// Writes loops and accesses in the affine dialect where they allow it.
//
//   weft.load (%a + 4*%i*%ld + 4*%j)
//     ->  affine.load (weft.view %a [%ld])[%i, %j]
#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Shape.h"
#include "compiler/transforms/affine/Affine.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace weft {
namespace {

/// Collects affine expressions over affine counters and the kernel's own
/// values.
class MapBuilder {
public:
  explicit MapBuilder(MLIRContext *context) : context(context) {}

  bool add(const Polynomial &value) {
    AffineExpr sum = getAffineConstantExpr(0, context);
    for (const Polynomial::Term &term : value.terms()) {
      AffineExpr product = getAffineConstantExpr(term.coefficient, context);
      for (Value factor : term.factors) {
        bool isDimension = affine::isAffineForInductionVar(factor);
        if (isDimension ? term.factors.size() > 1
                        : !affine::isTopLevelValue(factor))
          return false;
        Values &list = isDimension ? dimensions : symbols;
        unsigned position = llvm::find(list, factor) - list.begin();
        if (position == list.size())
          list.push_back(factor);
        product =
            product * (isDimension ? getAffineDimExpr(position, context)
                                   : getAffineSymbolExpr(position, context));
      }
      sum = sum + product;
    }
    results.push_back(sum);
    return true;
  }

  AffineMap map() const {
    return AffineMap::get(dimensions.size(), symbols.size(), results, context);
  }

  Values operands(Builder builder) const {
    Values all = dimensions;
    for (Value symbol : symbols) {
      builder.setInsertionPointAfterValue(symbol);
      all.push_back(builder.index(symbol));
    }
    return all;
  }

private:
  MLIRContext *context;
  Values dimensions, symbols;
  SmallVector<AffineExpr> results;
};

void raiseLoop(scf::ForOp op) {
  Loop loop(op);
  MapBuilder lower(op.getContext()), upper(op.getContext());
  if (!loop.step() || !lower.add(*loop.lower()) || !upper.add(*loop.upper()))
    return;
  Builder builder(op);
  auto raised = builder.create<affine::AffineForOp>(
      lower.operands(builder), lower.map(), upper.operands(builder),
      upper.map(), *loop.step(), loop.inits());
  raised->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  raised.getRegion().takeBody(op.getRegion());
  Block *body = raised.getBody();
  Value counter = body->getArgument(0);
  if (!counter.getType().isIndex()) {
    builder.setInsertionPointToStart(body);
    Type type = counter.getType();
    counter.setType(builder.getIndexType());
    auto cast = builder.create<arith::IndexCastOp>(type, counter);
    counter.replaceAllUsesExcept(cast, cast);
  }
  Operation *yield = body->getTerminator();
  Builder(yield).create<affine::AffineYieldOp>(yield->getOperands());
  yield->erase();
  op->replaceAllUsesWith(raised);
  op.erase();
}

void raiseLoops(Operation *kernel) {
  SmallVector<scf::ForOp> loops;
  kernel->walk<WalkOrder::PreOrder>(
      [&](scf::ForOp loop) { loops.push_back(loop); });
  llvm::for_each(loops, raiseLoop);
}

/// Replaces an access by `Load` or `Store` on `memref`; `where` is the rest of
/// what builds one.
template <typename Load, typename Store, typename... Where>
void replaceAccess(Operation *op, Value memref, Where... where) {
  Builder builder(op);
  Access access = cast<AccessOpInterface>(op).describe();
  if (access.isWrite)
    builder.create<Store>(access.data, memref, where...);
  else if constexpr (std::is_same_v<Load, affine::AffineLoadOp> ||
                     std::is_same_v<Load, memref::LoadOp>)
    op->replaceAllUsesWith(builder.create<Load>(memref, where...));
  else
    op->replaceAllUsesWith(builder.create<Load>(
        cast<VectorType>(access.data.getType()), memref, where...));
  op->erase();
}

void raiseAccess(Operation *op, const Shape &shape) {
  Reference reference = *Reference::of(op);
  Polynomial::Term size{reference.bytes, {}};
  Polynomial start = Polynomial::of(reference.root);
  SmallVector<Polynomial> subscripts = shape.split(reference.address - start);
  std::optional<Polynomial> column = subscripts.back().dividedBy(size);
  if (!column || reference.access.element.isInteger(1))
    return;
  subscripts.back() = *column;
  Builder builder(op);
  Values strides;
  for (const Polynomial &stride : shape.strides().drop_back()) {
    std::optional<Polynomial> elements = stride.dividedBy(size);
    if (!elements)
      return;
    strides.push_back(elements->build(builder));
  }
  Value view =
      builder.create<ViewOp>(reference.access.element, reference.root, strides,
                             reference.typeClass, reference.isUnaligned);
  MapBuilder map(op->getContext());
  if (llvm::all_of(subscripts, [&](const Polynomial &p) { return map.add(p); }))
    return replaceAccess<affine::AffineLoadOp, affine::AffineStoreOp>(
        op, view, map.map(), map.operands(builder));
  replaceAccess<memref::LoadOp, memref::StoreOp>(
      op, view, llvm::map_to_vector(subscripts, [&](const Polynomial &p) {
        return builder.index(p.build(builder));
      }));
}

void legalize(VectorTransferOpInterface transfer) {
  Access access = cast<AccessOpInterface>(*transfer).describe();
  if (access.isScattered)
    return;
  Builder builder(transfer);
  MapBuilder map(transfer.getContext());
  if (!access.mask && !access.lanes.isScalable() &&
      llvm::all_of(access.operands,
                   [&](Value index) { return map.add(Polynomial::of(index)); }))
    return replaceAccess<affine::AffineVectorLoadOp,
                         affine::AffineVectorStoreOp>(
        transfer, access.base, map.map(), map.operands(builder));
  transfer->replaceAllUsesWith(buildExplicitAccess(builder, transfer));
  transfer.erase();
}

} // namespace

Operation *buildExplicitAccess(Builder &builder, Operation *transfer) {
  Access access = cast<AccessOpInterface>(transfer).describe();
  if (access.isWrite && access.mask)
    return builder.create<vector::MaskedStoreOp>(access.base, access.operands,
                                                 access.mask, access.data);
  if (access.isWrite)
    return builder.create<vector::StoreOp>(access.data, access.base,
                                           access.operands);
  auto read = cast<vector::TransferReadOp>(transfer);
  if (!access.mask)
    return builder.create<vector::LoadOp>(read.getType(), access.base,
                                          access.operands);
  return builder.create<vector::MaskedLoadOp>(
      read.getType(), access.base, access.operands, access.mask,
      builder.splat(read.getPadding(), access.lanes));
}

void raiseToAffine(Operation *kernel) {
  raiseLoops(kernel);
  kernel->walk([](Operation *op) {
    if (!isa<LoadOp, StoreOp>(op) || !Loop::around(op))
      return;
    Reference reference = *Reference::of(op);
    raiseAccess(op, Shape({&reference}));
  });
}

void legalizeTransfers(Operation *kernel) {
  raiseLoops(kernel);
  kernel->walk(legalize);
}

} // namespace weft
