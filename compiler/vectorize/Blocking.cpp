// The rewrites that put a nest's loops in order, and make register tiles. Each
// result's operations keep their order.
#include "compiler/vectorize/Blocking.h"

#include "compiler/ir/Limits.h"
#include "compiler/transforms/guards/Parallel.h"
#include "compiler/transforms/schedule/Schedule.h"
#include "compiler/vectorize/Plan.h"
#include "compiler/vectorize/Prepare.h"

using namespace mlir;

namespace weft {
namespace {

using Loops = SmallVector<Loop>;
using References = SmallVector<Reference, 0>;

/// Whether `value` is made of counters and what lies outside `scope`.
bool isAffine(const Polynomial &value, Loop scope) {
  return !value.mentions([&](Value symbol) {
    return scope.defines(symbol) && !Loop::withCounter(symbol);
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

/// The order for `nest`; the same unless it sums into a matrix.
Loops bestOrder(const Loops &nest) {
  References stores = referencesIn(nest.back().operation());
  llvm::erase_if(stores, [](const Reference &r) { return !r.isWrite(); });
  auto rank = [&](Loop loop) {
    Polynomial step = stores[0].address.coefficientOf(loop.counter());
    if (llvm::none_of(stores, [&](const Reference &store) {
          return store.address.mentions(loop.counter());
        }))
      return 2;
    return step == stores[0].bytes && isLong(loop) ? 1 : 0;
  };
  if (stores.empty() || !isAffine(stores[0].address, nest.front()))
    return nest;
  Loops order = nest;
  llvm::stable_sort(order,
                    [&](Loop lhs, Loop rhs) { return rank(lhs) < rank(rhs); });
  bool sums = rank(order.back()) == 2 || !nest.back().isInnermost();
  return rank(order[1]) < 2 && sums ? order : nest;
}

/// The address of `reference` with each counter inside `rows` standing for its
/// loop's position.
Polynomial byPositions(const Reference &reference, Loop rows) {
  Polynomial address = reference.address;
  for (Loop loop = Loop::around(reference.op); loop != rows;
       loop = Loop::around(loop.operation()))
    address = Extent::of(loop, rows)->byPosition(address);
  return address;
}

/// Whether the iterations of `rows` have accesses in common that are worth a
/// register each.
bool sharesElements(Loop rows) {
  return llvm::any_of(
      referencesIn(rows.operation()), [&](const Reference &reference) {
        Loop innermost = Loop::around(reference.op);
        Polynomial address = byPositions(reference, rows);
        if (!isAffine(address, rows) || address.mentions(rows.counter()))
          return false;
        auto loops = llvm::count_if(address.symbols(), [&](Value symbol) {
          return rows.defines(symbol);
        });
        // A load must lie under two more loops: one for lanes, one to sum.
        return reference.isWrite() ? address.mentions(innermost.counter()) &&
                                         isPlain(innermost) && isLong(innermost)
                                   : loops > 1;
      });
}

/// Whether the next iteration of `rows` may load what this one does, as that of
/// a stencil does, once short loops are unrolled.
bool maySlide(Loop rows) {
  References all = referencesIn(rows.operation());
  return llvm::any_of(all, [&](const Reference &load) {
    Polynomial step = load.address.coefficientOf(rows.counter());
    auto isTap = [&](Value symbol) {
      Loop loop = Loop::withCounter(symbol);
      Polynomial own = load.address.coefficientOf(symbol);
      return loop && loop != rows && !isLong(loop) &&
             (own == step || own == step * -1);
    };
    return !load.isWrite() && step != 0 &&
           (load.address.mentions(isTap) ||
            llvm::any_of(all, [&](const Reference &other) {
              return other.address == load.address + step ||
                     other.address == load.address + step * 2;
            }));
  });
}

/// The share of the accesses in the one loop inside `rows` that are saved where
/// `count` iterations run together.
double savedShare(Loop rows, int64_t count) {
  Loops inside = Loop::inside(rows.operation());
  if (inside.size() != 1 || !inside[0].isInnermost() || !isPlain(inside[0]))
    return 0;
  Loop inner = inside[0];
  References all = referencesIn(inner.operation());
  llvm::erase_if(all, [&](const Reference &reference) {
    return !reference.address.mentions(inner.counter());
  });
  SmallVector<Polynomial, 0> distinct;
  for (const Reference &reference : all)
    for (int64_t row : llvm::seq(count)) {
      Polynomial address = reference.address.substitute(
          rows.counter(), Polynomial::symbol(rows.counter()) + row);
      if (reference.isWrite() || !llvm::is_contained(distinct, address))
        distinct.push_back(address);
    }
  return 1 - static_cast<double>(distinct.size()) /
                 std::max(static_cast<double>(all.size() * count), 1.0);
}

/// Returns the loops inside both the groups and the rest.
Loops loopsIn(Loop groups, Loop rest) {
  Loops inner = Loop::inside(groups.operation());
  inner.append(Loop::inside(rest.operation()));
  return inner;
}

/// Lets a chain of updates to one element pass through a register, and keeps
/// loads from waiting for the stores of the rows above.
void chainUpdates(Loop root) {
  root->walk([](LoopLikeOpInterface op) {
    Loop loop(op);
    if (loop.isInnermost() && isPlain(loop) && !op->hasAttr(attr::finished) &&
        Conflicts(loop).arePlainIn(loop))
      storeLast(loop.body());
  });
}

} // namespace

int64_t lanesFor(Loop loop, const Target &target) {
  VectorUnit unit = target.vectorUnit();
  unsigned bits = 8;
  for (const Reference &reference : referencesIn(loop.operation()))
    if (reference.bytes != 0)
      bits = std::max(bits, bitsOf(reference.access.element));
  return std::max({unit.fixedBits, unit.scalableBits * unit.typicalVscale,
                   2 * bits}) /
         bits;
}

bool isLong(Loop loop) {
  return loop.constantTrips().value_or(INT64_MAX) > shortTrips;
}

bool accumulates(Loop loop, Loop inner) {
  return llvm::any_of(
      referencesIn(inner.operation()), [&](const Reference &store) {
        return store.isWrite() && isAffine(store.address, loop) &&
               !store.address.mentions(loop.counter()) &&
               store.address.mentions(inner.counter());
      });
}

Loop sinkAccumulation(Loop loop) {
  Loop swapped = interchange(loop);
  return proveIndependent(swapped) ? Loop() : swapped;
}

void forbidMore(Loop loop) {
  loop->walk([](LoopLikeOpInterface op) {
    for (StringRef mark : {sunkAttr, blockedAttr, distributedAttr})
      op->setAttr(mark, UnitAttr::get(op.getContext()));
  });
}

Loop jam(Candidate &candidate, Loop loop, Jam how) {
  double trips = expectedTripsOf(loop.operation()),
         size = static_cast<double>(how.rows);
  double rest =
      loop.constantTrips() ? std::fmod(trips, size) : std::min(trips, size / 2);
  candidate.done[sourceOf(loop)] =
      std::to_string(how.rows) + " iterations share each load";
  forbidMore(loop);
  Loop groups = unrollAndJam(loop, how, [&](Loop border) {
    expectTrips(border.operation(), size / 2);
    border->setAttr(attr::finished, UnitAttr::get(border->getContext()));
  });
  expectTrips(groups.operation(), (trips - rest) / size);
  expectTrips(loop.operation(), rest);
  return groups;
}

Loops permuted(Candidate &candidate, Loop loop, const Setting &) {
  Loops nest = perfectNest(loop);
  if (nest.size() < 2)
    return {};
  Loops order = bestOrder(nest);
  if (order == nest || !canPermute(nest, order))
    return {};
  Conflicts conflicts(loop);
  Time counters = llvm::map_to_vector(
      order, [](Loop each) { return Polynomial::symbol(each.counter()); });
  if (llvm::any_of(conflicts,
                   [&](const Conflict &conflict) {
                     return !nest.back()->isAncestor(conflict.first.op);
                   }) ||
      !conflicts.keepOrder([&](const Reference &) { return counters; }))
    return {};
  for (auto [before, after] : zip(nest, order))
    if (before != after)
      candidate.notes[sourceOf(after)].insert("interchanged");
  return {permute(nest, order)};
}

Loops sinkLoop(Candidate &, Loop loop, const Setting &) {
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

Loops jamRows(Candidate &candidate, Loop loop, const Setting &setting) {
  int64_t rows = Tile::of(setting.target).rows;
  if (!isLong(loop) || !canJam(loop) || !sharesElements(loop))
    return {};
  bool isDependent = proveIndependent(loop).has_value();
  // Afterwards the copies' accesses would be too many to compare.
  loop.body().walk([](LoopLikeOpInterface op) {
    if (isPlain(Loop(op)) && !Loop(op).isInnermost())
      proveIndependent(Loop(op));
  });
  Candidate::Name name = candidate.name(loop);
  prepareScalars(candidate, name);
  loop = candidate.find(name);
  if (!loop)
    return {};
  unprotect(loop.operation());
  std::optional<Jam> how = proveJam(loop, rows);
  if (!how || rows * sizeOf(loop.operation()) > limits::unrolledSize)
    return {};
  Loop groups = jam(candidate, loop, *how);
  if (isDependent)
    chainUpdates(groups);
  return loopsIn(groups, loop);
}

Loops jamStencil(Candidate &candidate, Loop loop, const Setting &) {
  constexpr double leastShare = 0.08;
  constexpr size_t manyAccesses = 24;
  if (!isLong(loop) || loop.isInnermost() || !maySlide(loop) || !canJam(loop) ||
      proveIndependent(loop))
    return {};
  Candidate::Name name = candidate.name(loop);
  prepareScalars(candidate, name);
  loop = candidate.find(name);
  if (!loop || !canJam(loop))
    return {};
  int64_t rows = referencesIn(loop.operation()).size() > manyAccesses ? 2 : 4;
  if (savedShare(loop, rows) < leastShare ||
      rows * sizeOf(loop.operation()) > limits::unrolledSize)
    return {};
  // Afterwards the copies' accesses would be too many to compare.
  if (proveIndependent(Loop::inside(loop.operation())[0]))
    return {};
  Loops inner = loopsIn(jam(candidate, loop, {rows}), loop);
  Candidate::Name jammed = candidate.name(inner[0]),
                  rest = candidate.name(inner[1]);
  prepareScalars(candidate, jammed);
  inner = {candidate.find(jammed), candidate.find(rest)};
  llvm::erase(inner, Loop());
  for (Loop each : inner) {
    chainUpdates(each);
    computeEagerly(each.body());
  }
  return inner;
}

} // namespace weft
