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

/// The bytes from one lane of a whole load to the next; 0 for anything else.
int64_t strideOf(const Reference &load) {
  if (load.access.mask || bitsOf(load.access.element) < 32)
    return 0;
  if (auto group = dyn_cast<LoadGroupOp>(load.op))
    return std::max<int64_t>(constantOf(group.getStride()).value_or(0), 0);
  return isa<vector::TransferReadOp>(load.op) ? bitsOf(load.access.element) / 8
                                              : 0;
}

/// Loads that start within a register of each other, with no store between.
struct Row {
  Reference first;
  int64_t lanes, registerLanes;
  /// With each the lanes by which it lies past the first.
  SmallVector<std::pair<int64_t, Operation *>> loads{{0, first.op}};
  int64_t least = 0, most = 0;
  bool isOpen = true;

  bool add(const Reference &load) {
    std::optional<int64_t> gap = (load.address - first.address).asConstant();
    int64_t stride = strideOf(first);
    if (!isOpen || !gap || *gap % stride != 0 || strideOf(load) != stride ||
        load.op->getResultTypes() != first.op->getResultTypes())
      return false;
    int64_t offset = *gap / stride;
    if (std::max(most, offset) - std::min(least, offset) > registerLanes)
      return false;
    least = std::min(least, offset);
    most = std::max(most, offset);
    loads.emplace_back(offset, load.op);
    return true;
  }

  /// A load like the first, of `count` lanes from `offset` on.
  Operation *read(int64_t offset, int64_t count) const {
    Builder builder(first.op);
    Operation *copy = builder.clone(*first.op);
    builder.setInsertionPoint(copy);
    if (isa<LoadGroupOp>(copy))
      copy->setOperand(0,
                       builder.advance(copy->getOperand(0),
                                       builder.i64(offset * strideOf(first))));
    else
      copy->setOperand(
          1, builder.index(builder.add(builder.resize(copy->getOperand(1), 64),
                                       builder.i64(offset))));
    for (Value result : copy->getResults())
      result.setType(VectorType::get({count}, first.access.element));
    return copy;
  }

  /// Replaces the load at `offset`, given what `read` gave for the two ends.
  void cut(Operation *load, int64_t offset, Operation *start,
           Operation *end) const {
    int64_t endStart = most + lanes - registerLanes;
    SmallVector<int64_t> repeated, sources;
    for (int64_t at : llvm::seq(offset, offset + lanes)) {
      repeated.push_back((at - offset) % registerLanes);
      sources.push_back(at - least < lanes && (offset != most || at < endStart)
                            ? at - least
                            : lanes + at - endStart);
    }
    Builder builder(load);
    // A shuffle of vectors of two lengths is lowered lane by lane.
    for (auto [result, low, high] :
         llvm::zip(load->getResults(), start->getResults(), end->getResults()))
      result.replaceAllUsesWith(builder.createOrFold<vector::ShuffleOp>(
          low, builder.createOrFold<vector::ShuffleOp>(high, high, repeated),
          sources));
  }
};

SmallVector<Row, 0> findRows(Loop loop, int64_t registerBits) {
  SmallVector<Row, 0> rows;
  for (const Reference &access : referencesIn(loop.operation())) {
    if (access.isWrite()) {
      for (Row &row : rows)
        row.isOpen &= !mayAlias(row.first, access);
      continue;
    }
    if (access.op->getBlock() != &loop.body() || strideOf(access) == 0 ||
        llvm::any_of(rows, [&](Row &row) { return row.add(access); }))
      continue;
    auto type = cast<VectorType>(access.op->getResult(0).getType());
    int64_t registerLanes = registerBits / bitsOf(type);
    if (!type.isScalable() && type.getNumElements() >= registerLanes)
      rows.push_back({access, type.getNumElements(), registerLanes});
  }
  llvm::erase_if(rows, [](const Row &row) { return row.least == row.most; });
  return rows;
}

void share(Loop loop, const Target &target) {
  SmallVector<Row, 0> rows = findRows(loop, target.vectorUnit().fixedBits);
  double waiting = rows.empty() ? 0 : memoryExcess(loop, target);
  for (Row &row : rows) {
    Operation *start = nullptr, *end = nullptr;
    llvm::stable_sort(row.loads, llvm::less_first());
    for (auto [offset, load] : llvm::reverse(row.loads)) {
      // A group takes shuffles anyway.
      if (offset == row.least || (waiting <= 0 && !isa<LoadGroupOp>(load)))
        continue;
      if (!start) {
        start = row.read(row.least, row.lanes);
        end = row.read(row.most + row.lanes - row.registerLanes,
                       row.registerLanes);
      }
      row.cut(load, offset, start, end);
      // For each register, a load less and a shuffle more.
      constexpr double relief = 1.4;
      int64_t saved = row.lanes / row.registerLanes - (offset == row.most);
      waiting -= relief * static_cast<double>(saved);
    }
    // The lowest is now there twice.
    for (auto [offset, load] : row.loads)
      if (start && offset == row.least)
        load->replaceAllUsesWith(start);
  }
}

} // namespace

void shareLoads(Operation *kernel, const Target &target) {
  constexpr llvm::StringLiteral sharedAttr = "weft.shared";
  if (target.vectorUnit().fixedBits / 8 < target.caches().line)
    return;
  kernel->walk([&](LoopLikeOpInterface op) {
    if (Loop(op).isInnermost() && op->hasAttr(attr::finished) &&
        !op->hasAttr(sharedAttr)) {
      op->setAttr(sharedAttr, UnitAttr::get(op.getContext()));
      share(Loop(op), target);
    }
  });
}

} // namespace weft
