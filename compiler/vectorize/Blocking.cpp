// The rewrites that turn a nest into register tiles and packed panels. Each
// result's operations keep their order: only independent loops move inward.
//
//   for i { for j { for k { c[i][j] += a[i][k] * b[k][j] } } }
//     ->  for strip { pack b[*][strip]
//                     for i by 4 { for j in strip { for k { 4 sums } } } }
#include "compiler/vectorize/Blocking.h"

#include "compiler/ir/Limits.h"
#include "compiler/transforms/guards/Parallel.h"
#include "compiler/transforms/promote/Memory.h"
#include "compiler/transforms/schedule/Schedule.h"
#include "compiler/transforms/simplify/Simplify.h"
#include "compiler/transforms/unroll/Unroll.h"
#include "compiler/vectorize/Plan.h"
#include "compiler/vectorize/Prepare.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace weft {
namespace {

using Loops = SmallVector<Loop>;
using References = SmallVector<Reference, 0>;

/// Registers of sums, rows by vectors, that leave room for the operands.
struct Tile {
  int64_t rows, vectors;

  static Tile of(const Target &target) {
    return target.vectorUnit().registers >= 32 ? Tile{4, 4} : Tile{6, 2};
  }
};

bool isLong(Loop loop) {
  return loop.constantTrips().value_or(INT64_MAX) > shortTrips;
}

bool isPlain(Loop loop) { return !loop.more() && loop.carried().empty(); }

/// Whether `value` is made of counters and what lies outside `scope`.
bool isAffine(const Polynomial &value, Loop scope) {
  return !value.mentions([&](Value symbol) {
    return scope.defines(symbol) && !Loop::withCounter(symbol);
  });
}

/// Whether `loop` keeps adding to elements that `inner` tells apart.
bool accumulates(Loop loop, Loop inner) {
  return llvm::any_of(
      referencesIn(inner.operation()), [&](const Reference &store) {
        return store.isWrite() && isAffine(store.address, loop) &&
               !store.address.mentions(loop.counter()) &&
               store.address.mentions(inner.counter());
      });
}

/// After an interchange, the loads before `inner` run again between its stores.
bool overwritesOuterLoads(Loop outer, Loop inner) {
  References all = referencesIn(outer.operation());
  return llvm::any_of(all, [&](const Reference &load) {
    return !inner->isAncestor(load.op) &&
           llvm::any_of(all, [&](const Reference &store) {
             return store.isWrite() && mayAlias(load, store);
           });
  });
}

/// Null, with the candidate spoilt, if the inner loop turns out to be
/// dependent.
Loop sinkAccumulation(Loop loop) {
  Loop swapped = interchange(loop);
  return proveIndependent(swapped) ? Loop() : swapped;
}

void forbidMore(Loop loop) {
  loop->walk([](LoopLikeOpInterface op) {
    for (StringRef mark : {sunkAttr, blockedAttr})
      op->setAttr(mark, UnitAttr::get(op.getContext()));
  });
}

/// Returns the loops inside both the jammed loop and the rest.
Loops jam(Candidate &candidate, Loop loop, int64_t rows) {
  double trips = expectedTripsOf(loop.operation()),
         size = static_cast<double>(rows);
  double rest =
      loop.constantTrips() ? std::fmod(trips, size) : std::min(trips, size / 2);
  candidate.done[sourceOf(loop)] =
      std::to_string(rows) + " iterations share each load";
  forbidMore(loop);
  Loop jammed = unrollAndJam(loop, rows);
  expectTrips(jammed.operation(), (trips - rest) / size);
  expectTrips(loop.operation(), rest);
  Loops inner = Loop::inside(jammed.operation());
  inner.append(Loop::inside(loop.operation()));
  return inner;
}

/// The loads in `columns` that can be packed for all iterations of `scope`.
References packableLoads(Loop columns, Loop scope, Loop reuser) {
  References all = referencesIn(scope.operation());
  return llvm::filter_to_vector<0>(all, [&](const Reference &load) {
    Loop rows = Loop::around(load.op);
    if (load.isWrite() || !columns->isProperAncestor(rows.operation()) ||
        rows.more() || !isLong(rows) || scope.defines(rows.trips()))
      return false;
    // The source must be certain to read all that is copied.
    for (Operation *op = load.op->getParentOp(); op != scope.operation();
         op = op->getParentOp())
      if (Loop(op) != rows && Loop(op) != columns && Loop(op) != reuser)
        return false;
    Polynomial across = load.address.coefficientOf(columns.counter());
    Polynomial down = load.address.coefficientOf(rows.counter());
    return rows != reuser && reuser->isAncestor(load.op) && across != 0 &&
           down != 0 && across != down && across != down * -1 &&
           !load.address.mentions([&](Value symbol) {
             return scope.defines(symbol) && symbol != columns.counter() &&
                    symbol != rows.counter();
           });
  });
}

/// Strip-mines `columns` around `scope` and packs `loads`, in a branch that is
/// taken if `reuser` runs long enough and there is memory. Returns the loops
/// that copy, and a copy of `scope` as it was, for the other branch.
std::pair<Loops, Loop> packStrips(Candidate &candidate, Loop columns,
                                  Loop scope, Loop reuser,
                                  const References &loads, int64_t width) {
  constexpr int64_t leastReuse = 6, leastWork = 1 << 13, alignment = 64;
  Builder builder(scope.operation());
  Value zero = builder.i64(0), bytes = zero;
  Values offsets;
  for (const Reference &load : loads) {
    offsets.push_back(bytes);
    Value rows = builder.min(builder.max(Loop::around(load.op).trips(), zero),
                             builder.i64(limits::packedBytes));
    bytes =
        builder.add(bytes, builder.mul(rows, builder.i64(width * load.bytes)));
  }
  Value work = builder.mul(
      builder.mul(Loop::around(loads[0].op).trips(), columns.trips()),
      reuser.trips());
  Value gains = builder.both(
      builder.less(builder.i64(leastReuse - 1), reuser.trips()),
      builder.both(builder.less(builder.i64(leastWork), work),
                   builder.less(bytes, builder.i64(limits::packedBytes))));
  Value memory = builder.when(gains, zero, [&]() -> Values {
    return {builder.create<ScratchOp>(
        builder.getI64Type(), builder.add(bytes, builder.i64(alignment)))};
  })[0];
  auto branch = builder.create<scf::IfOp>(
      builder.compare(Builder::Predicate::ne, memory, zero),
      /*withElseRegion=*/true);
  branch->setAttr(likelyAttr, builder.getUnitAttr());

  builder.setInsertionPoint(branch.elseYield());
  Loop plain(builder.clone(*scope.operation()));
  forbidMore(plain);

  builder.setInsertionPoint(branch.thenYield());
  Value aligned =
      builder.advance(memory, builder.both(builder.sub(zero, memory),
                                           builder.i64(alignment - 1)));
  scope->moveBefore(builder.create<ReleaseOp>(memory));
  double trips = expectedTripsOf(columns.operation()),
         size = static_cast<double>(width);
  Loop strips = stripMine(columns, width, scope);
  strips->setAttr(sourceAttr, columns->getAttr(sourceAttr));
  expectTrips(strips.operation(), std::max(1.0, trips / size));
  expectTrips(columns.operation(), std::min(trips, size));
  columns->setAttr(exactTripsAttr, builder.getUnitAttr());
  forbidMore(strips);
  Loops copies;
  for (auto [load, offset] : zip(loads, offsets)) {
    builder.setInsertionPoint(strips.operation());
    copies.push_back(pack(*Reference::of(load.op),
                          {columns, Loop::around(load.op), scope}, width,
                          builder.advance(aligned, offset)));
    copies.back()->walk([&](LoopLikeOpInterface op) {
      op->setAttr(sourceAttr, builder.getI64IntegerAttr(noSource));
      op->setAttr(versionAttr, builder.getUnitAttr());
    });
  }
  candidate.notes[sourceOf(columns)].insert("in packed strips of " +
                                            std::to_string(width));
  return {copies, plain};
}

int64_t stripWidth(Loop columns, const Target &target) {
  VectorUnit unit = target.vectorUnit();
  unsigned bits = 8;
  for (const Reference &reference : referencesIn(columns.operation()))
    bits = std::max(bits, bitsOf(reference.access.element));
  return Tile::of(target).vectors *
         std::max(unit.fixedBits, unit.scalableBits * unit.typicalVscale) /
         bits;
}

} // namespace

Loops sinkLoop(Candidate & /*candidate*/, Loop loop,
               const Target & /*target*/) {
  Loop inner = onlyInnerLoop(loop);
  if (!inner || !isLong(inner))
    return {};
  if (accumulates(loop, inner)) {
    Loop swapped = sinkAccumulation(loop);
    if (swapped)
      forbidMore(swapped);
    return swapped ? Loops{swapped} : Loops{};
  }
  bool walksColumns = llvm::all_of(
      referencesIn(inner.operation()), [&](const Reference &reference) {
        return reference.address.coefficientOf(inner.counter()) !=
               reference.bytes;
      });
  if (!walksColumns || !inner.isInnermost() || proveIndependent(loop) ||
      overwritesOuterLoads(loop, inner))
    return {};
  return Loop::inside(interchange(loop).operation());
}

Loops jamRows(Candidate &candidate, Loop loop, const Target &target) {
  // The load must lie under two more loops: one for lanes, one to sum.
  auto isShared = [&](const Reference &load) {
    Loop innermost = Loop::around(load.op);
    return !load.isWrite() && innermost != loop &&
           Loop::around(innermost.operation()) != loop &&
           isAffine(load.address, loop) &&
           !load.address.mentions(loop.counter()) &&
           llvm::count_if(load.address.symbols(), [&](Value symbol) {
             return loop.defines(symbol);
           }) > 1;
  };
  if (!isLong(loop) ||
      llvm::none_of(referencesIn(loop.operation()), isShared) ||
      !canJam(loop) || proveIndependent(loop))
    return {};
  // Afterwards the copies' accesses would be too many to compare.
  loop.body().walk([](LoopLikeOpInterface op) {
    if (isPlain(Loop(op)) && !Loop(op).isInnermost())
      proveIndependent(Loop(op));
  });
  Candidate::Name name = candidate.name(loop);
  prepareScalars(candidate, name);
  loop = candidate.find(name);
  int64_t rows = Tile::of(target).rows;
  return loop && canJam(loop) &&
                 rows * sizeOf(loop.operation()) <= limits::unrolledSize
             ? jam(candidate, loop, rows)
             : Loops{};
}

Loops blockProduct(Candidate &candidate, Loop loop, const Target &target) {
  if (!isPlain(loop) || !isLong(loop) || !target.spec().hasHeap)
    return {};
  for (Loop columns : Loop::inside(loop.operation())) {
    if (columns->getParentOp() != loop.operation() || !isPlain(columns) ||
        columns.isInnermost() || loop.defines(columns.trips()))
      continue;
    // The loop that sums may come first, or in the middle.
    Loop inner = onlyInnerLoop(columns);
    if (inner && accumulates(columns, inner) &&
        !(columns = sinkAccumulation(columns)))
      return {};
    if (!isLong(columns) || packableLoads(columns, loop, loop).empty() ||
        proveIndependent(loop) || proveIndependent(columns))
      continue;
    std::optional<Loops> loops = distributeAround(loop, columns);
    if (!loops)
      return {};
    int64_t width = stripWidth(columns, target);
    Candidate::Name name = candidate.name(loop);
    auto [copies, plain] =
        packStrips(candidate, columns, loop, loop,
                   packableLoads(columns, loop, loop), width);
    candidate.name(plain);
    loops->append(copies);

    columns->setAttr(attr::width,
                     Builder(loop.operation()).getI64IntegerAttr(width));
    promoteMemory(columns.operation());
    loop = candidate.find(name);
    loops->append(canJam(loop) ? jam(candidate, loop, Tile::of(target).rows)
                               : Loop::inside(loop.operation()));
    loops->append(Loop::inside(plain.operation()));
    return *loops;
  }
  return {};
}

Loops packRows(Candidate &candidate, Loop loop, const Target &target) {
  if (!isPlain(loop) || !isLong(loop) || !target.spec().hasHeap)
    return {};
  for (Loop reuser : Loop::inside(loop.operation())) {
    if (reuser.more() || loop.defines(reuser.trips()))
      continue;
    References loads = packableLoads(loop, loop, reuser);
    llvm::erase_if(loads, [&](const Reference &load) {
      return load.address.coefficientOf(loop.counter()) == load.bytes;
    });
    if (loads.empty() || proveIndependent(loop) ||
        llvm::any_of(referencesIn(loop.operation()),
                     [&](const Reference &store) {
                       return store.isWrite() &&
                              llvm::any_of(loads, [&](const Reference &load) {
                                return mayAlias(store, *Reference::of(load.op));
                              });
                     }))
      continue;
    int64_t width = stripWidth(loop, target);
    auto [loops, plain] =
        packStrips(candidate, loop, loop, reuser, loads, width);
    loop->setAttr(attr::width,
                  Builder(loop.operation()).getI64IntegerAttr(width));
    loops.append({loop, plain});
    return loops;
  }
  return {};
}

} // namespace weft
