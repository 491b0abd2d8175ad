// Lets an outer loop run in lanes although its inner loops read at indices that
// come from data.
//
//   for i { for k { s += x[c[k][i]] }  y[i] = s }
//     ->  for i { for k { s += x[c[k][i]]; least = min(least, c[k][i]); ... }
//                 guard x[least..most] misses y;  y[i] = s }
#include "compiler/transforms/guards/WatchReads.h"

#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/guards/Parallel.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace weft {
namespace {

using References = SmallVector<const Reference *>;

bool isHarmless(Operation *op) {
  return op->getNumRegions() == 0
             ? isPure(op)
             : isa<scf::IfOp>(op) &&
                   llvm::all_of(op->getRegions(), [](Region &region) {
                     return llvm::all_of(region.getOps(), [](Operation &inner) {
                       return isHarmless(&inner);
                     });
                   });
}

/// Until the test, which comes before `firstStore`, what `reads` give may be
/// out of date. So it must decide nothing that can trap or has an effect.
bool toleratesStaleData(const References &reads, Loop loop,
                        Operation *firstStore) {
  llvm::SetVector<Value> stale;
  for (const Reference *read : reads)
    stale.insert(read->access.data);
  for (size_t i = 0; i < stale.size(); ++i)
    for (OpOperand &use : stale[i].getUses()) {
      Operation *user = use.getOwner(), *parent = user->getParentOp();
      // A recurrence can draw any operation but a store to before the test.
      if (!loop.body().findAncestorOpInBlock(*user)->isBeforeInBlock(
              firstStore) &&
          (loop.carried().empty() || isa<StoreOp>(user)))
        continue;
      bool isEnd = user->hasTrait<OpTrait::IsTerminator>();
      if (Loop carrier{isEnd ? parent : user}) {
        size_t fromEnd = user->getNumOperands() - use.getOperandNumber();
        if (fromEnd > carrier.carried().size())
          return false;
        Value carried = carrier.carried().take_back(fromEnd).front();
        stale.insert(carried);
        if (carrier != loop)
          stale.insert(carrier.resultOf(carried));
      } else if (isEnd) {
        stale.insert(parent->getResult(use.getOperandNumber()));
      } else if (isHarmless(user)) {
        stale.insert_range(user->getResults());
      } else {
        return false;
      }
    }
  return true;
}

/// Keeps the least and the most index of each read in local variables.
class Tracker {
public:
  Tracker(Loop loop, Operation *firstStore)
      : loop(loop), start(&loop.body().front()), end(firstStore) {}

  /// Whether `read` has stayed clear of `footprint`, once it has run.
  Value misses(const Reference &read, const Footprint &footprint) {
    Polynomial offsets =
        read.address.termsWith([&](Value v) { return loop.defines(v); });
    Builder builder(read.op);
    Subscript subscript = Subscript::of(
        builder, offsets, read.bytes,
        [&](const Polynomial &part) { return part.build(builder); });
    auto [least, most] =
        track(builder, *offsets.dividedBy({subscript.scale, {}}), subscript,
              read.op->getBlock());
    auto [first, last] = subscript.reaching(
        end, footprint, (read.address - offsets).build(end), read.bytes);
    return end.both(footprint.isKnown,
                    end.either(end.less(most, first), end.less(last, least)));
  }

private:
  struct Tracked {
    Polynomial index;
    Block *block;
    std::array<Value, 2> ends;
  };

  std::array<Value, 2> track(Builder &builder, const Polynomial &index,
                             const Subscript &subscript, Block *block) {
    for (const Tracked &known : tracked)
      if (known.index == index && known.block == block &&
          known.ends[0].getType() == subscript.value.getType())
        return known.ends;
    Type type = subscript.value.getType();
    unsigned bits = bitsOf(type);
    auto keep = [&](bool isLeast) -> Value {
      Value slot =
          start.create<AllocaOp>(start.getI64Type(), bits / 8, bits / 8);
      start.create<StoreOp>(start.integer(type, isLeast ? llvm::maxIntN(bits)
                                                        : llvm::minIntN(bits)),
                            slot, StringAttr(), false);
      Value old = builder.create<LoadOp>(type, slot, StringAttr(), false);
      builder.create<StoreOp>(isLeast ? builder.min(old, subscript.value)
                                      : builder.max(old, subscript.value),
                              slot, StringAttr(), false);
      return end.create<LoadOp>(type, slot, StringAttr(), false);
    };
    return tracked
        .emplace_back(Tracked{index, block, {keep(true), keep(false)}})
        .ends;
  }

  Loop loop;
  Builder start, end;
  SmallVector<Tracked, 0> tracked;
};

} // namespace

bool watchReads(Loop loop) {
  SmallVector<Reference, 0> all = referencesIn(loop.operation());
  Guards guards = Guards::atStartOf(loop);
  References stores, reads;
  for (const Reference &reference : all)
    if (reference.isWrite())
      stores.push_back(&reference);
  auto storesNear = [&](const Reference &read) {
    return llvm::filter_to_vector(
        stores, [&](const Reference *store) { return mayAlias(read, *store); });
  };
  for (const Reference &read : all)
    if (!read.isWrite() && !storesNear(read).empty() &&
        guards.knowledgeOf(read) == Knowledge::None)
      reads.push_back(&read);
  if (reads.empty() || loop.more())
    return false;
  Operation *firstStore = loop.body().findAncestorOpInBlock(*stores[0]->op);
  if (!loop.body()
           .findAncestorOpInBlock(*reads.back()->op)
           ->isBeforeInBlock(firstStore) ||
      !toleratesStaleData(reads, loop, firstStore))
    return false;
  SmallVector<std::pair<const Reference *, Footprint>, 0> tests;
  for (const Reference *read : reads)
    for (const Span &span : Span::merge(storesNear(*read))) {
      std::optional<Footprint> footprint = guards.footprintOf(span);
      if (!footprint || span.first->root == read->root)
        return false;
      tests.emplace_back(read, *footprint);
    }
  if (proveIndependent(loop, llvm::map_to_vector(reads, [](const Reference *r) {
                         return r->op;
                       })))
    return false;

  Tracker tracker(loop, firstStore);
  Builder builder(firstStore);
  Value isClear;
  for (const auto &[read, footprint] : tests)
    isClear = builder.both(isClear, tracker.misses(*read, footprint));
  builder.create<GuardOp>(isClear, "reads miss the loop's stores");
  return true;
}

} // namespace weft
