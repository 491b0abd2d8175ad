// Each piece of an elementwise operation works on its operands' pieces. All
// other operations see the pieces joined, which costs nothing for data.
#include "compiler/transforms/pieces/Pieces.h"

#include "compiler/transforms/simplify/Rebuild.h"

using namespace mlir;

namespace weft {
namespace {

bool isMask(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && !vector.isScalable() && bitsOf(type) == 1;
}

class Splitter {
public:
  Splitter(int64_t lanes, int64_t pieceLanes)
      : lanes(lanes), pieceLanes(pieceLanes) {}

  void run(Loop loop) {
    Values wide = llvm::filter_to_vector(
        Values(loop.carried()), [&](Value v) { return isWide(v.getType()); });
    Values inits;
    for (Value carried : wide)
      inits.append(piecesOf(loop.initOf(carried)));
    loop = addCarried(loop, inits);
    auto rejoin = [&](Builder builder, Value whole, ValueRange all, size_t i) {
      size_t count = lanes / pieceLanes;
      whole.replaceAllUsesWith(
          join(builder, all.take_back(inits.size()).slice(i * count, count)));
    };
    SmallVector<Operation *> ops;
    loop.body().walk([&](Operation *op) { ops.push_back(op); });
    for (auto [i, carried] : enumerate(wide)) {
      rejoin(Builder(&loop.body().front()), carried, loop.carried(), i);
      rejoin(Builder::after(loop.operation()), loop.resultOf(carried),
             loop->getResults(), i);
    }
    for (Operation *op : ops)
      split(op);
    for (Value carried : wide)
      appendYielded(loop.body(), piecesOf(loop.nextOf(carried)));
  }

private:
  bool isWide(Type type) const {
    auto vector = dyn_cast<VectorType>(type);
    return vector && !vector.isScalable() && vector.getNumElements() == lanes;
  }

  Values piecesOf(Value value) {
    if (!isWide(value.getType()))
      return Values(lanes / pieceLanes, value);
    Values &known = pieces[value];
    Operation *op = value.getDefiningOp();
    Builder builder =
        op ? Builder::after(op) : Builder(&value.getParentBlock()->front());
    auto splat = dyn_cast_if_present<vector::BroadcastOp>(op);
    for (int64_t first = known.size() * pieceLanes; first < lanes;
         first += pieceLanes)
      known.push_back(
          splat ? builder.splat(splat.getSource(),
                                llvm::ElementCount::getFixed(pieceLanes))
                : builder.createOrFold<vector::ShuffleOp>(
                      value, value,
                      llvm::to_vector(llvm::seq(first, first + pieceLanes))));
    return known;
  }

  Value join(Builder &builder, ValueRange parts) {
    Values level(parts);
    for (int64_t size = 2 * pieceLanes; size <= lanes; size *= 2)
      for (int64_t i = 0; i < lanes / size; ++i)
        level[i] = builder.create<vector::ShuffleOp>(
            level[2 * i], level[2 * i + 1],
            llvm::to_vector(llvm::seq(int64_t{0}, size)));
    pieces[level[0]] = parts;
    return level[0];
  }

  void split(Operation *op) {
    Builder builder(op);
    if (auto any = dyn_cast<AnyLaneOp>(op);
        any && isWide(any.getMask().getType())) {
      Value all =
          builder.zero(VectorType::get({pieceLanes}, builder.getI1Type()));
      for (Value piece : piecesOf(any.getMask()))
        all = builder.either(all, piece);
      any.getMaskMutable().set(all);
    }
    if (!op->hasTrait<OpTrait::Elementwise>() || op->getNumResults() != 1 ||
        !isWide(op->getResult(0).getType()))
      return;
    auto operands = llvm::map_to_vector(op->getOperands(),
                                        [&](Value v) { return piecesOf(v); });
    Values results;
    for (int64_t i = 0; i < lanes / pieceLanes; ++i) {
      Operation *piece = builder.clone(*op);
      piece->setOperands(llvm::map_to_vector(
          operands, [&](const Values &all) { return all[i]; }));
      results.push_back(piece->getResult(0));
      results.back().setType(VectorType::get(
          {pieceLanes}, getElementTypeOrSelf(op->getResult(0))));
    }
    op->getResult(0).replaceAllUsesWith(join(builder, results));
  }

  int64_t lanes, pieceLanes;
  DenseMap<Value, Values> pieces;
};

} // namespace

void splitMaskedLoops(Operation *kernel, unsigned registerBits) {
  kernel->walk([&](LoopOp op) {
    Loop loop(op);
    auto types = op.getResultTypes();
    auto mask = llvm::find_if(types, isMask);
    if (mask == types.end())
      return;
    unsigned compared = 8;
    op.walk([&](Operation *test) {
      if (isa<arith::CmpIOp, arith::CmpFOp>(test) &&
          isMask(test->getResult(0).getType()))
        compared = std::max(compared, bitsOf(test->getOperand(0).getType()));
    });
    int64_t lanes = cast<VectorType>(*mask).getNumElements();
    if (registerBits >= 2 * compared && lanes > registerBits / compared)
      Splitter(lanes, registerBits / compared).run(loop);
  });
}

} // namespace weft
