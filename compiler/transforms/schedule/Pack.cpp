// Finds the panel that a load reads, copies it, and keeps the copy up to date.
#include "compiler/transforms/schedule/Pack.h"

using namespace mlir;

namespace weft {

std::optional<Panel> Panel::of(const Reference &load, const Extent &columns) {
  Loop reuser = columns.outer, inner = Loop::around(load.op);
  Loop scope =
      reuser->isAncestor(columns.inner.operation()) ? reuser : columns.inner;
  if (!isa<LoadOp>(load.op) || inner == reuser || inner == columns.inner ||
      !reuser->isAncestor(load.op) || !columns.inner->isAncestor(load.op))
    return std::nullopt;
  for (Operation *op = load.op->getParentOp(); op != scope.operation();
       op = op->getParentOp())
    if (!llvm::is_contained({inner, columns.inner, reuser}, Loop(op)))
      return std::nullopt;
  std::optional<Extent> depth = Extent::of(inner, reuser);
  // One iteration of the reuser must read all that the others do.
  if (!depth || depth->growth * columns.growth < 0)
    return std::nullopt;
  Panel panel;
  panel.load = load;
  panel.columns = columns;
  panel.depth = *depth;
  Polynomial address = columns.byPosition(depth->byPosition(load.address));
  panel.across = address.coefficientOf(columns.inner.counter());
  panel.down = address.coefficientOf(inner.counter());
  panel.corner =
      address.substitute(columns.inner.counter(), 0)
          .substitute(inner.counter(), depth->atWidest(depth->lower));
  bool isWindow = panel.across == panel.down || panel.across == panel.down * -1;
  if (panel.across == 0 || panel.down == 0 || isWindow ||
      llvm::any_of(
          std::array{panel.across, panel.down, panel.corner, panel.rows()},
          [&](const Polynomial &part) { return scope.defines(part); }))
    return std::nullopt;
  return panel;
}

Polynomial Panel::rows() const {
  return depth.atWidest(depth.upper - depth.lower);
}

bool Panel::follow(const Conflicts &conflicts) {
  for (const Conflict &conflict : conflicts) {
    const Reference &store = conflict.first;
    if (conflict.second.op != load.op || !conflict.isOrdered())
      continue;
    Polynomial offset = store.address - corner - across * columns.position();
    std::optional<Polynomial> row = down.terms().size() == 1
                                        ? offset.dividedBy(down.terms()[0])
                                        : std::nullopt;
    if (!row || row->mentions(columns.inner.counter()) ||
        !isa<StoreOp>(store.op) || store.root != load.root ||
        store.access.element != load.access.element ||
        !columns.inner->isAncestor(store.op) ||
        depth.inner->isAncestor(store.op))
      return false;
    stores.emplace_back(store.op, *row);
  }
  return static_cast<bool>(conflicts);
}

Loop Panel::pack(Builder &builder, const Strip &strip, Value buffer) const {
  auto cell = [&](Builder &at, Value row, Value column) {
    Value index = at.add(at.mul(row, at.i64(strip.width)), column);
    return at.advance(buffer, at.mul(index, at.i64(load.bytes)));
  };
  auto copy = [&](Value row, Value column) {
    Polynomial source =
        corner + down * Polynomial::symbol(row) +
        across * (Polynomial::of(strip.first) + Polynomial::symbol(column));
    Value value = load.buildLoad(builder, load.buildAddress(builder, source));
    builder.create<StoreOp>(value, cell(builder, row, column), StringAttr(),
                            false);
  };
  auto repeat = [&](Loop like, Value trips, function_ref<void(Value)> body) {
    Operation *loop =
        builder.forLoop(trips, {}, [&](Value counter, ValueRange) {
          body(counter);
          return Values();
        });
    loop->setLoc(like->getLoc());
    loop->setDiscardableAttrs(like->getDiscardableAttrDictionary());
    loop->setAttr(attr::independent, builder.getUnitAttr());
    return Loop(loop);
  };
  Value height = rows().build(builder);
  // The inner loop follows the source through memory.
  Loop outer;
  if (down == load.bytes)
    outer = repeat(columns.inner, strip.length, [&](Value column) {
      repeat(depth.inner, height, [&](Value row) { copy(row, column); });
    });
  else
    outer = repeat(depth.inner, height, [&](Value row) {
      repeat(columns.inner, strip.length,
             [&](Value column) { copy(row, column); });
    });

  for (const auto &[store, where] : stores) {
    Builder at = Builder::after(store);
    Value row = where.build(at), value = Reference::of(store)->access.data;
    at.when(at.both(at.less(at.i64(-1), row), at.less(row, height)), {}, [&] {
      at.create<StoreOp>(value, cell(at, row, strip.column), StringAttr(),
                         false);
      return Values();
    });
  }
  Builder at(load.op);
  Value row = (depth.position() - depth.atWidest(depth.lower)).build(at);
  load.op->replaceAllUsesWith(at.create<LoadOp>(
      load.access.element, cell(at, row, strip.column), StringAttr(), false));
  load.op->erase();
  return outer;
}

} // namespace weft
