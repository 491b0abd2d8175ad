// Replaces views by addresses, and weft's loops by upstream's.
#include "backend/lower/Prepare.h"

#include "compiler/ir/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace weft {
namespace {

class Rewriter : public IRRewriter {
public:
  explicit Rewriter(Operation *op) : IRRewriter(op), op(op), at(op->getLoc()) {}
  void run();

private:
  Value constant(int64_t value) {
    return create<arith::ConstantOp>(at, getI64IntegerAttr(value));
  }
  Value elementBytes(Type type) {
    return constant(getElementTypeOrSelf(type).getIntOrFloatBitWidth() / 8);
  }
  Value addressOf(Value memref, ValueRange indices);
  void inherit(Value memref, Operation *access);
  Value read(Value memref, ValueRange indices, Value mask = {});
  void write(Value value, Value memref, ValueRange indices, Value mask = {});
  void lowerLoop(LoopOp loop);
  void boundRemainder(arith::SubIOp difference);

  Operation *op;
  Location at;
};

} // namespace

Value Rewriter::addressOf(Value memref, ValueRange indices) {
  auto view = memref.getDefiningOp<ViewOp>();
  Value address = view.getAddress();
  for (auto [dimension, index] : llvm::enumerate(indices)) {
    Value offset = create<arith::IndexCastOp>(at, getI64Type(), index);
    if (dimension < view.getStrides().size())
      offset = create<arith::MulIOp>(at, offset, view.getStrides()[dimension]);
    offset = create<arith::MulIOp>(at, offset, elementBytes(view.getType()));
    address = create<AdvanceOp>(at, address, offset);
  }
  return address;
}

/// Gives `access` the view's `type_class` and `unaligned`.
void Rewriter::inherit(Value memref, Operation *access) {
  for (NamedAttribute fact : memref.getDefiningOp()->getAttrDictionary())
    access->setAttr(fact.getName(), fact.getValue());
}

Value Rewriter::read(Value memref, ValueRange indices, Value mask) {
  Type type = op->getResult(0).getType();
  Value address = addressOf(memref, indices);
  Operation *access =
      isa<VectorType>(type)
          ? create<LoadGroupOp>(at, type, address, elementBytes(type), mask)
                .getOperation()
          : create<LoadOp>(at, type, address, StringAttr(), UnitAttr());
  inherit(memref, access);
  return access->getResult(0);
}

void Rewriter::write(Value value, Value memref, ValueRange indices,
                     Value mask) {
  Type type = value.getType();
  Value address = addressOf(memref, indices);
  inherit(
      memref,
      isa<VectorType>(type)
          ? create<StoreGroupOp>(at, address, elementBytes(type), value, mask)
                .getOperation()
          : create<StoreOp>(at, value, address, StringAttr(), UnitAttr()));
  eraseOp(op);
}

// if (limit > 0) do { body } while (more && ++counter < limit)
void Rewriter::lowerLoop(LoopOp loop) {
  Value limit = loop.getLimit();
  scf::IfOp entered;
  if (limit) {
    Value any = create<arith::CmpIOp>(at, arith::CmpIPredicate::sgt, limit,
                                      constant(0));
    entered = create<scf::IfOp>(at, loop.getResultTypes(), any,
                                /*addThenBlock=*/true, /*addElseBlock=*/true);
    setInsertionPointToEnd(entered.elseBlock());
    create<scf::YieldOp>(at, loop.getStarts());
    setInsertionPointToEnd(entered.thenBlock());
  }
  SmallVector<Value> starts = {constant(0)};
  llvm::append_range(starts, loop.getStarts());
  auto repeat = create<scf::WhileOp>(
      at, ValueRange(starts).getTypes(), starts, nullptr,
      [](OpBuilder &builder, Location location, ValueRange values) {
        builder.create<scf::YieldOp>(location, values);
      });
  ValueRange results = repeat.getResults().drop_front();
  if (limit)
    create<scf::YieldOp>(at, results);

  auto next = cast<NextOp>(loop.getBody()->getTerminator());
  mergeBlocks(loop.getBody(), repeat.getBeforeBody(),
              repeat.getBeforeArguments());
  setInsertionPoint(next);
  SmallVector<Value> values = {
      create<arith::AddIOp>(at, repeat.getBeforeArguments()[0], constant(1),
                            arith::IntegerOverflowFlags::nsw)};
  llvm::append_range(values, next.getValues());
  Value more = next.getMore();
  if (limit)
    more = create<arith::AndIOp>(
        at, more,
        create<arith::CmpIOp>(at, arith::CmpIPredicate::slt, values[0], limit));
  replaceOpWithNewOp<scf::ConditionOp>(next, more, values);
  replaceOp(loop, limit ? entered.getResults() : results);
}

/// What is left of a vector loop is positive, so its mask needs no lower clamp.
void Rewriter::boundRemainder(arith::SubIOp difference) {
  scf::ForOp loop = scf::getForInductionVarOwner(difference.getRhs());
  if (!loop || !loop->hasAttr(attr::finished) ||
      difference.getLhs() != loop.getUpperBound() ||
      !difference.getType().isInteger(64))
    return;
  setInsertionPointAfter(op);
  create<LLVM::AssumeOp>(at,
                         create<arith::CmpIOp>(at, arith::CmpIPredicate::sgt,
                                               difference, constant(0)));
}

void Rewriter::run() {
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](LoopOp loop) { lowerLoop(loop); })
      .Case([&](scf::IfOp branch) {
        if (branch->hasAttr("weft.unlikely"))
          branch.getConditionMutable().assign(create<LLVM::ExpectOp>(
              at, branch.getCondition(),
              create<arith::ConstantOp>(at, getBoolAttr(false))));
      })
      .Case([&](arith::SubIOp difference) { boundRemainder(difference); })
      .Case([&](AddressOp address) {
        replaceOp(op, addressOf(address.getMemref(), {}));
      })
      .Case([&](memref::LoadOp load) {
        replaceOp(op, read(load.getMemref(), load.getIndices()));
      })
      .Case([&](memref::StoreOp store) {
        write(store.getValue(), store.getMemref(), store.getIndices());
      })
      .Case([&](vector::LoadOp load) {
        replaceOp(op, read(load.getBase(), load.getIndices()));
      })
      .Case([&](vector::StoreOp store) {
        write(store.getValueToStore(), store.getBase(), store.getIndices());
      })
      .Case([&](vector::MaskedLoadOp load) {
        Value value = read(load.getBase(), load.getIndices(), load.getMask());
        Value others = load.getPassThru();
        if (!matchPattern(others, m_Zero()) &&
            !matchPattern(others, m_PosZeroFloat()))
          value = create<arith::SelectOp>(at, load.getMask(), value, others);
        replaceOp(op, value);
      })
      .Case([&](vector::MaskedStoreOp store) {
        write(store.getValueToStore(), store.getBase(), store.getIndices(),
              store.getMask());
      });
}

void tagFinishedLoops(ModuleOp module) {
  module.walk([](LoopLikeOpInterface loop) {
    if (!loop->hasAttr(attr::finished))
      return;
    OpBuilder builder(loop.getLoopRegions().front());
    builder.create<LLVM::CallIntrinsicOp>(
        loop.getLoc(), builder.getStringAttr("llvm.donothing"), ValueRange());
  });
}

void removeViewsAndLoops(ModuleOp module) {
  module.getBody()->walk([](Operation *op) {
    auto isUnknownMemref = [](Value value) {
      return isa<MemRefType>(value.getType()) && !value.getDefiningOp<ViewOp>();
    };
    // What is left here is reported as an illegal operation later.
    if (llvm::none_of(op->getOperands(), isUnknownMemref))
      Rewriter(op).run();
  });
  module.walk([](ViewOp view) {
    if (view->use_empty())
      view.erase();
  });
}

} // namespace weft
