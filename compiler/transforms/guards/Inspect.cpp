// Tests accesses through a table of row pointers, row by row, before the nest.
//
//   for j { for k { c[j] += b[k][j] } }  ->  for k { c and b[k] are disjoint }
#include "compiler/transforms/guards/Guards.h"

using namespace mlir;

namespace weft {

/// Whether `op` runs for each iteration of `rows` as long as `nest` runs at
/// all, so that the test reads nothing that the source does not.
static bool runsForEachRow(Operation *op, Loop rows, Loop nest) {
  return op->getParentOp() == rows.operation() &&
         rows->getParentOp() == nest.operation() && !rows.more() &&
         !nest.more() && !nest.defines(rows.trips());
}

Value Guards::disjointRows(const Span &row, const Span &other) {
  auto load =
      row.first->root ? row.first->root.getDefiningOp<LoadOp>() : nullptr;
  Loop rows = load ? Loop::around(load) : Loop();
  if (!rows || row.bytes == 0 || other.bytes == 0 ||
      !runsForEachRow(load, rows, outermost))
    return {};
  Reference entryOfTable = *Reference::of(load);
  Polynomial offset = row.start - Polynomial::symbol(load);
  if (outermost.defines(entryOfTable.address.substitute(rows.counter(), 0)) ||
      outermost.defines(entryOfTable.address.coefficientOf(rows.counter())) ||
      llvm::any_of(referencesIn(outermost->getParentOp()),
                   [&](const Reference &r) {
                     return r.isWrite() && mayAlias(r, entryOfTable);
                   }))
    return {};
  // A row is in the way if it starts strictly between these two.
  std::optional<Polynomial> below = bounds.lower(other.start),
                            above = bounds.upper(other.start + other.bytes);
  std::optional<Polynomial> begin = bounds.lower(offset),
                            end = bounds.upper(offset + row.bytes);
  Value isBounded = atLeastZero(0);
  if (!below || !above || !begin || !end)
    return {};
  Value least = (*below - *end).build(entry),
        most = (*above - *begin).build(entry);
  Value none = entry.i64(0);
  Value count =
      entry.select(entry.less(none, outermost.trips()), rows.trips(), none);
  Operation *scan = entry.forLoop(
      count, entry.boolean(false), [&](Value k, ValueRange isHit) -> Values {
        Value start = entryOfTable.buildLoad(
            entry, entryOfTable.buildAddress(
                       entry, entryOfTable.address.substitute(
                                  rows.counter(), Polynomial::symbol(k))));
        return {entry.either(isHit[0], entry.both(entry.less(least, start),
                                                  entry.less(start, most)))};
      });
  return entry.both(isBounded, entry.invert(scan->getResult(0)));
}

} // namespace weft
