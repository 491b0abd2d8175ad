// Copies a strip of a matrix that is read many times into a buffer where its
// rows lie side by side, aligned, whatever its layout was.
#include "compiler/transforms/schedule/Schedule.h"

using namespace mlir;

namespace weft {

Loop pack(const Reference &load, const Panel &panel, int64_t width,
          Value buffer) {
  auto cell = [&](Builder &builder, Value row, Value column) {
    Value index = builder.add(builder.mul(row, builder.i64(width)), column);
    return builder.advance(buffer, builder.mul(index, builder.i64(load.bytes)));
  };
  Builder builder(panel.scope.operation());
  auto copy = [&](Value row, Value column) {
    Value source = load.buildAddress(builder, load.address, [&](Value symbol) {
      return symbol == panel.rows.counter()      ? row
             : symbol == panel.columns.counter() ? column
                                                 : symbol;
    });
    builder.create<StoreOp>(load.buildLoad(builder, source),
                            cell(builder, row, column), StringAttr(), false);
  };
  auto repeat = [&](Loop like, function_ref<void(Value)> body) {
    Operation *loop =
        builder.forLoop(like.trips(), {}, [&](Value counter, ValueRange) {
          body(counter);
          return Values();
        });
    loop->setLoc(like->getLoc());
    loop->setDiscardableAttrs(like->getDiscardableAttrDictionary());
    loop->setAttr(attr::independent, builder.getUnitAttr());
    return Loop(loop);
  };
  // The inner loop follows the source through memory.
  Loop outer =
      load.address.coefficientOf(panel.rows.counter()) == load.bytes
          ? repeat(panel.columns,
                   [&](Value column) {
                     repeat(panel.rows, [&](Value row) { copy(row, column); });
                   })
          : repeat(panel.rows, [&](Value row) {
              repeat(panel.columns, [&](Value column) { copy(row, column); });
            });

  builder.setInsertionPoint(load.op);
  load.op->replaceAllUsesWith(builder.create<LoadOp>(
      load.access.element,
      cell(builder, panel.rows.counter(), panel.columns.counter()),
      StringAttr(), false));
  load.op->erase();
  return outer;
}

} // namespace weft
