// Turns a product into packed panels and register tiles.
//
//   for i { for j { for k { c[i][j] += a[i][k] * b[k][j] } } }
//     ->  for strip { pack b[*][strip]
//                     for i by 4 { for j in strip { for k { 4 sums } } } }
#include "compiler/vectorize/Packing.h"

#include "compiler/analysis/Ranges.h"
#include "compiler/ir/Limits.h"
#include "compiler/transforms/guards/Parallel.h"
#include "compiler/transforms/promote/Memory.h"
#include "compiler/transforms/schedule/Distribute.h"
#include "compiler/transforms/schedule/Pack.h"
#include "compiler/transforms/schedule/Schedule.h"
#include "compiler/vectorize/Blocking.h"
#include "compiler/vectorize/Plan.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace weft {
namespace {

using Loops = SmallVector<Loop>;
using Panels = std::vector<Panel>;

/// The panels that the loads in `scope` read.
Panels panelsIn(Loop scope, const Extent &columns) {
  Panels panels;
  for (const Reference &load : referencesIn(scope.operation()))
    if (std::optional<Panel> panel = Panel::of(load, columns))
      if (isLong(Loop::around(load.op)))
        panels.push_back(*panel);
  return panels;
}

/// Drops the panels whose copies could not be kept up to date.
void followStores(Panels &panels, Loop scope) {
  SmallVector<Reference, 0> all = referencesIn(scope.operation());
  std::optional<Conflicts> conflicts;
  llvm::erase_if(panels, [&](Panel &panel) {
    if (llvm::none_of(all, [&](const Reference &store) {
          return store.isWrite() && mayAlias(store, panel.source());
        }))
      return false;
    return !panel.follow(conflicts ? *conflicts : conflicts.emplace(scope));
  });
}

/// Runs the columns of a nest in packed strips, in a branch that is taken if
/// the nest is large enough and there is memory.
class Packer {
public:
  Packer(Candidate &candidate, const Setting &setting, Loop scope,
         const Extent &columns)
      : candidate(candidate), isForced(setting.isForced), scope(scope),
        columns(columns), builder(scope.operation()) {
    constexpr int64_t forcedWidth = 8;
    width = isForced ? forcedWidth
                     : Tile::of(setting.target).vectors *
                           lanesFor(columns.inner, setting.target);
    while (width > 2 && width / 2 >= Ranges().max(columns.inner.trips()))
      width /= 2;
  }

  /// Returns the loops that copy.
  Loops pack(const Panels &panels) {
    Values buffers = branchOnMemory(panels);
    Loop strips = cutStrips();
    Builder inside(&columns.inner.body().front());
    strip.column =
        inside.add(inside.sub(begin, strip.first), columns.inner.counter());
    builder.setInsertionPoint(scope.operation());
    Loops copies;
    for (auto [panel, buffer] : zip(panels, buffers)) {
      copies.push_back(panel.pack(builder, strip, buffer));
      copies.back()->walk([&](LoopLikeOpInterface op) {
        op->setAttr(sourceAttr, builder.getI64IntegerAttr(noSource));
        op->setAttr(versionAttr, builder.getUnitAttr());
      });
    }
    columns.inner->setAttr(attr::width, builder.getI64IntegerAttr(width));
    candidate.notes[sourceOf(strips)].insert("in packed strips of " +
                                             std::to_string(width));
    return copies;
  }

  /// Of a triangle, gives the rows that cross the whole strip a loop of their
  /// own, in groups of `size`. The scope keeps those that the diagonal cuts.
  Loop splitOffFullRows(int64_t size) {
    builder.setInsertionPoint(scope.operation());
    Polynomial first = Polynomial::of(strip.first);
    Polynomial slack = columns.lower != 0 ? first - columns.lower
                                          : columns.upper - first -
                                                Polynomial::of(strip.length);
    Value zero = builder.i64(0), group = builder.i64(size), all = scope.trips();
    Value count =
        builder.min((columns.atWidest(slack) + 1).build(builder), all);
    count = builder.mul(builder.div(builder.max(count, zero), group), group);
    Value others = builder.sub(all, count);
    IRMapping copies;
    Loop full(builder.clone(*scope.operation(), copies));
    (columns.lower != 0 ? copies.lookup(begin) : copies.lookup(end))
        .replaceAllUsesWith(columns.lower != 0 ? strip.first : stripEnd);
    Loop fullColumns(copies.lookup(columns.inner.operation()));
    cast<scf::ForOp>(fullColumns.operation()).setUpperBound(strip.length);
    bool isLast = columns.growth > 0;
    restrictTo(full, isLast ? others : zero, count);
    restrictTo(scope, isLast ? zero : count, others);
    expectTrips(scope.operation(), static_cast<double>(width));
    columns.inner->removeAttr(exactTripsAttr);
    return full;
  }

  /// A copy of the scope as it was, for the other branch.
  Loop plain;

private:
  Value isLarge(const Panel &panel) {
    constexpr int64_t leastReuse = 6, leastWork = 1 << 13;
    Value reuse = columns.outer.trips();
    if (isForced)
      return builder.less(builder.i64(0), reuse);
    Polynomial work = panel.rows() * Polynomial::of(reuse) *
                      columns.atWidest(columns.upper - columns.lower);
    return builder.both(
        builder.less(builder.i64(leastReuse - 1), reuse),
        builder.less(builder.i64(leastWork), work.build(builder)));
  }

  /// Moves the scope into the branch, and returns a buffer for each panel.
  Values branchOnMemory(const Panels &panels) {
    constexpr int64_t alignment = 64;
    Value zero = builder.i64(0), bytes = zero;
    Value most = builder.i64(limits::packedBytes);
    Values buffers;
    for (const Panel &panel : panels) {
      buffers.push_back(bytes);
      Value rows =
          builder.min(builder.max(panel.rows().build(builder), zero), most);
      bytes = builder.add(
          bytes, builder.mul(rows, builder.i64(width * panel.source().bytes)));
    }
    Value gains = builder.both(isLarge(panels[0]), builder.less(bytes, most));
    Value memory = builder.when(gains, zero, [&]() -> Values {
      return {builder.create<ScratchOp>(
          builder.getI64Type(), builder.add(bytes, builder.i64(alignment)))};
    })[0];
    auto branch = builder.create<scf::IfOp>(
        builder.compare(Builder::Predicate::ne, memory, zero),
        /*withElseRegion=*/true);
    branch->setAttr(likelyAttr, builder.getUnitAttr());

    forbidMore(scope);
    builder.setInsertionPoint(branch.elseYield());
    plain = Loop(builder.clone(*scope.operation()));

    builder.setInsertionPoint(branch.thenYield());
    Value aligned =
        builder.advance(memory, builder.both(builder.sub(zero, memory),
                                             builder.i64(alignment - 1)));
    for (Value &buffer : buffers)
      buffer = builder.advance(aligned, buffer);
    scope->moveBefore(builder.create<ReleaseOp>(memory));
    return buffers;
  }

  Loop cutStrips() {
    Loop loop = columns.inner;
    builder.setInsertionPoint(scope.operation());
    Value start = columns.atWidest(columns.lower).build(builder);
    Strips strips(
        scope, columns.atWidest(columns.upper - columns.lower).build(builder),
        width);
    builder.setInsertionPoint(scope.operation());
    strip = {.first = builder.add(start, strips.first),
             .length = strips.length,
             .width = width};
    begin = strip.first;
    end = stripEnd = builder.add(begin, strip.length);
    // Not folded, since the full rows replace them.
    builder.setInsertionPoint(loop.operation());
    Value lower = columns.lower.build(builder);
    if (columns.lower != 0)
      begin = builder.create<arith::MaxSIOp>(begin, lower);
    else if (columns.isRagged())
      end = builder.create<arith::MinSIOp>(end, columns.upper.build(builder));
    Value trips = columns.isRagged() ? builder.sub(end, begin) : strip.length;
    restrictTo(loop, builder.sub(begin, lower), trips);

    double all = expectedTripsOf(loop.operation()),
           size = static_cast<double>(width);
    strips.loop->setAttr(sourceAttr, loop->getAttr(sourceAttr));
    expectTrips(strips.loop.operation(), std::max(1.0, all / size));
    expectTrips(loop.operation(), std::min(all, size));
    loop->setAttr(exactTripsAttr, builder.getUnitAttr());
    forbidMore(strips.loop);
    return strips.loop;
  }

  Candidate &candidate;
  bool isForced;
  Loop scope;
  Extent columns;
  Builder builder;
  int64_t width;
  Panel::Strip strip;
  /// The positions of the columns that a row runs in the strip.
  Value begin, end, stripEnd;
};

/// Whether `inner` is all that stores in `loop`.
bool storesOnlyIn(Loop loop, Loop inner) {
  return llvm::all_of(referencesIn(loop.operation()), [&](const Reference &r) {
    return !r.isWrite() || inner->isAncestor(r.op);
  });
}

/// Whether strips of `columns` can run one after the other, each through all of
/// the dependent loop around them.
bool canSwapStrips(const Extent &columns) {
  if (columns.isRagged() || !storesOnlyIn(columns.outer, columns.inner))
    return false;
  Conflicts conflicts(columns.outer);
  return conflicts.keepApart(columns.inner) &&
         llvm::all_of(conflicts, [&](const Conflict &conflict) {
           return columns.inner->isAncestor(conflict.first.op);
         });
}

/// Lets the sums of the loops in `columns` run in registers.
void promoteSums(Loop columns) {
  for (Loop inner : Loop::inside(columns.operation()))
    promoteInside(inner.operation());
  unprotect(columns.operation());
}

/// `loops` have been split off already.
Loops tileProduct(Candidate &candidate, const Extent &columns,
                  const Setting &setting, Loops loops) {
  Loop rows = columns.outer;
  int64_t size = Tile::of(setting.target).rows;
  promoteSums(columns.inner);
  Panels panels = panelsIn(rows, columns);
  followStores(panels, rows);
  if (panels.empty())
    return {};
  std::optional<Jam> how = proveJam(rows, size);
  Packer packer(candidate, setting, rows, columns);
  loops.append(packer.pack(panels));
  if (how) {
    Loop full = columns.isRagged() ? packer.splitOffFullRows(size) : rows;
    loops.append(Loop::inside(jam(candidate, full, *how).operation()));
    if (full != rows)
      full->erase();
  }
  loops.append(Loop::inside(rows.operation()));
  loops.append(Loop::inside(packer.plain.operation()));
  return loops;
}

} // namespace

Loops blockProduct(Candidate &candidate, Loop loop, const Setting &setting) {
  if (!isPlain(loop) || !isLong(loop) || !setting.target.spec().hasHeap)
    return {};
  for (Loop columns : Loop::inside(loop.operation())) {
    if (columns->getParentOp() != loop.operation() || !isPlain(columns) ||
        columns.isInnermost())
      continue;
    // The loop that sums may come first, or in the middle.
    Loop inner = onlyInnerLoop(columns);
    if (inner && accumulates(columns, inner) &&
        !(columns = sinkAccumulation(columns)))
      return {};
    cancelTrips(columns.operation());
    std::optional<Extent> extent = Extent::of(columns, loop);
    if (!extent || loop.defines(extent->atWidest(extent->upper)) ||
        !isLong(columns) || panelsIn(loop, *extent).empty() ||
        proveIndependent(columns))
      continue;
    std::optional<Loops> others = Loops();
    if (!proveIndependent(loop))
      others = distributeAround(loop, columns);
    else if (!canSwapStrips(*extent))
      continue;
    return others ? tileProduct(candidate, *extent, setting, *others) : Loops();
  }
  return {};
}

Loops packRows(Candidate &candidate, Loop loop, const Setting &setting) {
  if (!isPlain(loop) || !isLong(loop) || !setting.target.spec().hasHeap)
    return {};
  for (Loop reuser : Loop::inside(loop.operation())) {
    if (reuser.more() || loop.defines(Polynomial::of(reuser.trips())))
      continue;
    Extent columns{loop, reuser, 0, Polynomial::of(loop.trips())};
    auto transposed = [&] {
      Panels panels = panelsIn(loop, columns);
      llvm::erase_if(panels, std::not_fn(&Panel::isTransposed));
      return panels;
    };
    if (transposed().empty() || proveIndependent(loop))
      continue;
    if (!reuser.isInnermost())
      promoteSums(reuser);
    Panels panels = transposed();
    followStores(panels, loop);
    if (panels.empty() || loop.defines(reuser.trips()))
      continue;
    Packer packer(candidate, setting, loop, columns);
    Loops loops = packer.pack(panels);
    loops.append({loop, packer.plain});
    return loops;
  }
  return {};
}

} // namespace weft
