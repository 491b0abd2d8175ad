// Cuts neighbouring loads from the lowest one and the end of the highest.
//
//   %l = load a[0 : 64]; %m = load a[1 : 65]; %r = load a[2 : 66]
//     ->  %l = load a[0 : 64]; %end = load a[50 : 66]; %m, %r = shuffles
#include "compiler/vectorize/ShareLoads.h"

#include "compiler/analysis/Reference.h"
#include "compiler/vectorize/Cost.h"

using namespace mlir;

namespace weft {
namespace {

/// Loads that start within a register of each other, with no store between.
struct Row {
  Reference first;
  /// With each the elements by which it lies past the first.
  SmallVector<std::pair<int64_t, vector::TransferReadOp>> loads;
  int64_t least = 0, most = 0;
  bool isOpen = true;

  bool add(const Reference &load, int64_t registerLanes) {
    std::optional<int64_t> gap = (load.address - first.address).asConstant();
    int64_t size = bitsOf(load.access.element) / 8;
    if (!isOpen || !gap || *gap % size != 0 ||
        load.access.data.getType() != first.access.data.getType())
      return false;
    int64_t offset = *gap / size;
    if (std::max(most, offset) - std::min(least, offset) > registerLanes)
      return false;
    least = std::min(least, offset);
    most = std::max(most, offset);
    loads.emplace_back(offset, cast<vector::TransferReadOp>(load.op));
    return true;
  }
};

class Sharer {
public:
  Sharer(Loop loop, const Target &target)
      : loop(loop), target(target), bits(target.vectorUnit().fixedBits) {}

  void run() {
    findRows();
    llvm::erase_if(rows, [](const Row &row) { return row.least == row.most; });
    if (rows.empty())
      return;
    waiting = memoryExcess(loop, target);
    for (Row &row : rows)
      share(row);
  }

private:
  int64_t registerLanes(const Reference &load) const {
    return bits / bitsOf(load.access.element);
  }

  void findRows() {
    for (const Reference &access : referencesIn(loop.operation())) {
      if (access.isWrite()) {
        for (Row &row : rows)
          row.isOpen &= !mayAlias(row.first, access);
      } else if (isa<vector::TransferReadOp>(access.op) &&
                 !access.access.mask && access.op->getBlock() == &loop.body() &&
                 8 * access.bytes >= bits &&
                 bitsOf(access.access.element) >= 32 &&
                 llvm::none_of(rows, [&](Row &row) {
                   return row.add(access, registerLanes(access));
                 })) {
        rows.emplace_back(Row{access}).add(access, 0);
      }
    }
  }

  void share(Row &row) {
    auto model = cast<vector::TransferReadOp>(row.first.op);
    int64_t lanes = model.getVectorType().getNumElements(),
            endLanes = registerLanes(row.first);
    Builder builder(model);
    auto read = [&](int64_t offset, int64_t count) {
      auto copy = cast<vector::TransferReadOp>(builder.clone(*model));
      OpBuilder::InsertionGuard guard(builder);
      builder.setInsertionPoint(copy);
      copy.getIndicesMutable().assign(builder.index(builder.add(
          builder.resize(model.getIndices()[0], 64), builder.i64(offset))));
      copy.getResult().setType(
          VectorType::get({count}, row.first.access.element));
      return copy.getResult();
    };
    int64_t endStart = row.most + lanes - endLanes;
    Value start, end;
    llvm::stable_sort(row.loads, llvm::less_first());
    for (auto [offset, load] : llvm::reverse(row.loads)) {
      if (offset == row.least || waiting <= 0)
        continue;
      if (!start) {
        start = read(row.least, lanes);
        end = read(endStart, endLanes);
      }
      SmallVector<int64_t> sources;
      for (int64_t at : llvm::seq(offset, offset + lanes))
        sources.push_back(at - row.least < lanes &&
                                  (offset != row.most || at < endStart)
                              ? at - row.least
                              : lanes + at - endStart);
      load.replaceAllUsesWith(
          Builder(load).createOrFold<vector::ShuffleOp>(start, end, sources));
      // A load less, and a shuffle more.
      constexpr double relief = 1.4;
      waiting -= relief * static_cast<double>(lanes / endLanes -
                                              (offset == row.most ? 1 : 0));
    }
  }

  Loop loop;
  const Target &target;
  int64_t bits;
  SmallVector<Row, 0> rows;
  /// The cycles by which memory takes longer than arithmetic.
  double waiting = 0;
};

} // namespace

void shareLoads(Operation *kernel, const Target &target) {
  if (target.vectorUnit().fixedBits / 8 >= target.caches().line)
    kernel->walk([&](LoopLikeOpInterface op) {
      constexpr llvm::StringLiteral sharedAttr = "weft.shared";
      if (Loop(op).isInnermost() && op->hasAttr(attr::finished) &&
          !op->hasAttr(sharedAttr)) {
        op->setAttr(sharedAttr, UnitAttr::get(op.getContext()));
        Sharer(Loop(op), target).run();
      }
    });
}

} // namespace weft
