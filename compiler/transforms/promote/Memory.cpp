// Keeps in registers what a loop would pass to itself through memory. Each
// such element becomes a local variable, which `promoteLocals` then carries.
//
//   for { c[i] += x }  ->  if (trips > 0) { t = c[i]; for { t += x }; c[i] = t
//   }
#include "compiler/transforms/promote/Memory.h"

#include "compiler/analysis/Conditions.h"
#include "compiler/analysis/Induction.h"
#include "compiler/analysis/Ranges.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/promote/Locals.h"

using namespace mlir;

namespace weft {
namespace {

using Group = SmallVector<const Reference *>;

class Promotion {
public:
  /// `isProtected` lasts for all promotions of one loop.
  Promotion(Loop loop, bool &isProtected)
      : loop(loop), isProtected(isProtected),
        all(referencesIn(loop.operation())) {}

  /// Promotes one element, if there is one.
  bool run() {
    for (const Reference &access : all)
      if (access.bytes != 0 &&
          (!access.isWrite()              ? carryChosen(access)
           : loop.defines(access.address) ? carryLastStores(access)
                                          : keep(access)))
        return true;
    return false;
  }

  /// The same for stores that the next iterations read.
  bool runOnStores() {
    return llvm::any_of(all, [&](const Reference &access) {
      return access.isWrite() && access.bytes != 0 && carryLastStores(access);
    });
  }

  /// The same for elements that stay put.
  bool runOnFixed() {
    return llvm::any_of(all, [&](const Reference &access) {
      // Other loops of the nest may already be vector code.
      return isa<StoreOp>(access.op) && !loop.defines(access.address) &&
             keep(access);
    });
  }

private:
  bool isCertain(const Reference *reference) const {
    return reference->op->getParentOp() == loop.operation() &&
           !reference->access.mask;
  }

  Group select(function_ref<bool(const Reference &)> test) const {
    Group group;
    for (const Reference &reference : all)
      if (test(reference))
        group.push_back(&reference);
    return group;
  }

  /// Guards that none of `others` touches `element` while the loop runs.
  bool isolate(const Reference &element, const Group &others) {
    Guards guards(loop.operation());
    Group foreign;
    for (const Reference *other : others) {
      if (!mayAlias(element, *other) ||
          (!loop.defines(element.address) && !loop.defines(other->address) &&
           !mayOverlap(element, *other)))
        continue;
      if (other->root != element.root) {
        foreign.push_back(other);
        continue;
      }
      Dependence dependence(element, *other);
      if (!dependence.along(loop).isEmpty()) {
        if (!dependence.isParametric())
          return false;
        foreign.push_back(other);
      } else if (!guards.require(dependence, element)) {
        return false;
      }
    }
    return guards.requireDisjoint({&element}, foreign);
  }

  /// Puts the loop under a test that it runs at all, if it is not already.
  void protect() {
    if (!loop.trips() || std::exchange(isProtected, true))
      return;
    Builder builder(loop.operation());
    Values results = builder.when(
        builder.less(builder.i64(0), loop.trips()), loop.inits(), [&] {
          loop->moveBefore(builder.getBlock(), builder.getBlock()->end());
          return Values(loop->getResults());
        });
    Operation *yield = loop->getNextNode();
    for (auto [from, to] : zip(loop->getResults(), results))
      from.replaceAllUsesExcept(to, yield);
  }

  static Value newSlot(Builder &builder, const Reference &element, Value init) {
    Value slot = builder.create<AllocaOp>(builder.getI64Type(), element.bytes,
                                          element.bytes);
    slot.setLoc(element.op->getLoc());
    write(builder, init, slot);
    return slot;
  }
  static Value read(Builder &builder, Type type, Value slot) {
    return builder.create<LoadOp>(type, slot, StringAttr(), false);
  }
  static void write(Builder &builder, Value value, Value slot) {
    builder.create<StoreOp>(value, slot, StringAttr(), false);
  }

  bool keep(const Reference &store) {
    auto isSame = [&](const Reference &other) {
      return isSamePlace(store, other);
    };
    Group same = select(isSame);
    bool isRead =
        llvm::any_of(same, [](const Reference *r) { return !r->isWrite(); });
    bool isReadable =
        llvm::any_of(same, [&](auto *r) { return isCertain(r); }) ||
        isInsideObject(store.root, store.address, store.bytes);
    if ((isRead && !isReadable) || !isolate(store, select(std::not_fn(isSame))))
      return false;
    protect();
    Builder builder(loop.operation());
    Type type = store.access.element;
    Value address = store.buildAddress(builder, store.address);
    Value first =
        isRead ? store.buildLoad(builder, address) : builder.zero(type);
    Value slot = newSlot(builder, store, first);
    // No store may be invented. A new value shows that there was one; or else a
    // byte does, which stays a choice that a selection can take along.
    bool isWritten = llvm::any_of(
        same, [&](auto *r) { return r->isWrite() && isCertain(r); });
    Value isDirty;
    if (!isWritten && !isRead)
      isDirty = newSlot(builder, store, builder.zero(builder.getI8Type()));
    builder.setInsertionPointAfter(loop.operation());
    Value last = read(builder, type, slot), isChanged;
    Type bits = builder.getIntegerType(bitsOf(type));
    if (isDirty)
      isChanged =
          builder.resize(read(builder, builder.getI8Type(), isDirty), 1);
    else if (!isWritten)
      isChanged =
          builder.compare(Builder::Predicate::ne, builder.bitcast(last, bits),
                          builder.bitcast(first, bits));
    builder.when(isChanged, {}, [&] {
      store.buildStore(builder, last, address);
      return Values();
    });
    for (const Reference *reference : same) {
      reference->op->getOpOperands().back().set(slot);
      builder.setInsertionPoint(reference->op);
      if (isDirty && reference->isWrite())
        write(builder, builder.integer(builder.getI8Type(), 1), isDirty);
    }
    return true;
  }

  bool carryLastStores(const Reference &store) {
    constexpr int64_t furthest = 4;
    Polynomial stride = store.address.coefficientOf(loop.counter());
    Polynomial start = store.address.substitute(loop.counter(), 0);
    if (!isCertain(&store) || loop.defines(stride) || loop.defines(start) ||
        std::abs(stride.asConstant().value_or(0)) < store.bytes)
      return false;
    // One entry for each distance, from 1 up; each is read from the start.
    SmallVector<Group> readers;
    for (int64_t distance = 1; distance <= furthest; ++distance) {
      Group group = select([&](const Reference &load) {
        return !load.isWrite() && load.access.element == store.access.element &&
               load.address == store.address - stride * distance;
      });
      if (llvm::none_of(group, [&](auto *r) { return isCertain(r); }))
        break;
      readers.push_back(group);
    }
    Group writers =
        select([&](const Reference &r) { return r.isWrite() && &r != &store; });
    if (readers.empty() || !llvm::all_of(readers, [&](const Group &group) {
          return isolate(*group.front(), writers);
        }))
      return false;
    protect();
    Builder before(loop.operation()), atEnd(loop.body().getTerminator());
    Value newer = store.access.data;
    for (auto [i, group] : enumerate(readers)) {
      Value address = store.buildAddress(
          before, start - stride * static_cast<int64_t>(i + 1));
      Value slot =
          newSlot(before, *group.front(), store.buildLoad(before, address));
      for (const Reference *load : group)
        load->op->getOpOperands().back().set(slot);
      Value older = read(atEnd, newer.getType(), slot);
      write(atEnd, std::exchange(newer, older), slot);
    }
    return true;
  }

  /// `value` as `symbol` extends it, with a truncation undone where it can be.
  Polynomial extendedLike(Value symbol, Value value) {
    bool isSigned = !symbol.getDefiningOp<arith::ExtUIOp>();
    unsigned bits = bitsOf(value.getType());
    auto cut = value.getDefiningOp<arith::TruncIOp>();
    auto sum = value.getDefiningOp<arith::AddIOp>();
    Polynomial wide = Polynomial::of(value);
    if (bits < 64 && sum && sum.getLhs() == carriedBehind(symbol) &&
        constantOf(sum.getRhs()))
      wide = Polynomial::symbol(symbol) + *constantOf(sum.getRhs());
    else if (cut && bitsOf(cut.getIn().getType()) == 64)
      wide = Polynomial::of(cut.getIn());
    else
      return wide;
    Guards guards(loop.operation());
    bool fits =
        (cut && Ranges().fits(cut.getIn(), bits, isSigned)) ||
        guards.require(guards.within(wide, isSigned ? llvm::minIntN(bits) : 0,
                                     llvm::maxIntN(bits + (isSigned ? 0 : 1))),
                       "indices do not wrap around");
    return fits ? wide : Polynomial::symbol(value);
  }

  /// The one store that may touch `load`, if it is made just when `index`
  /// moves.
  const Reference *storeBeside(const Reference &load, Value index, bool holds) {
    Group stores = select([&](const Reference &other) {
      return other.isWrite() && other.root == load.root;
    });
    auto branch = loop.nextOf(index).getDefiningOp<scf::IfOp>();
    return stores.size() == 1 && branch &&
                   stores[0]->op->getBlock() ==
                       (holds ? branch.thenBlock() : branch.elseBlock()) &&
                   load.op->isBeforeInBlock(branch)
               ? stores[0]
               : nullptr;
  }

  /// In `if (x[i] > x[best]) best = i`, `x[best]` is carried beside `best`. So
  /// is `out[k - 1]` beside a `k` that moves with each store.
  bool carryChosen(const Reference &load) {
    Values moving = llvm::filter_to_vector(
        load.address.symbols(), [&](Value v) { return loop.defines(v); });
    Value index = moving.size() == 1 ? carriedBehind(moving[0]) : Value();
    if (!index || !isCertain(&load) || Loop::carrying(index) != loop)
      return false;
    std::optional<Choice> choice = Choice::of(loop.nextOf(index));
    bool holds = choice && choice->ifFalse == index;
    if (!choice || (!holds && choice->ifTrue != index))
      return false;
    const Reference *store = storeBeside(load, index, holds);
    Group writers = select([&](const Reference &other) {
      return other.isWrite() && &other != store && mayAlias(load, other);
    });
    if (!store && !writers.empty())
      return false;
    Polynomial chosen = load.address.substitute(
        moving[0],
        extendedLike(moving[0], holds ? choice->ifTrue : choice->ifFalse));
    Group sources = select([&](const Reference &other) {
      return (store ? &other == store : isCertain(&other)) &&
             other.address == chosen &&
             other.access.data.getType() == load.access.element;
    });
    if (sources.empty() ||
        !Guards(loop.operation()).requireDisjoint({&load}, writers))
      return false;

    protect();
    Builder before(loop.operation()),
        atEnd(store ? store->op : loop.body().getTerminator());
    Value first = before.resize(loop.initOf(index), 64,
                                !moving[0].getDefiningOp<arith::ExtUIOp>());
    Value address = load.buildAddress(before, load.address, [&](Value v) {
      return v == moving[0] ? first : v;
    });
    Value slot = newSlot(before, load, load.buildLoad(before, address));
    load.op->getOpOperands().back().set(slot);
    Value fresh = sources[0]->access.data, kept = load.access.data;
    write(atEnd,
          store ? fresh
                : atEnd.select(choice->condition, holds ? fresh : kept,
                               holds ? kept : fresh),
          slot);
    return true;
  }

  Loop loop;
  bool &isProtected;
  SmallVector<Reference, 0> all;
};

/// A loop keeps its body when it is rebuilt.
void promoteAll(Block &body, bool (Promotion::*step)()) {
  Operation *kernel =
      body.getParentOp()->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  bool isProtected = false;
  while (std::invoke(step, Promotion(Loop(body.getParentOp()), isProtected)) &&
         promoteLocals(kernel)) {
  }
}

} // namespace

void promoteInside(Operation *root) {
  SmallVector<Block *> bodies;
  root->walk(
      [&](LoopLikeOpInterface op) { bodies.push_back(&Loop(op).body()); });
  for (Block *body : bodies)
    promoteAll(*body, &Promotion::run);
}

void promoteMemory(Operation *root) {
  SmallVector<Block *> around = llvm::map_to_vector(
      Loop::nestAround(root), [](Loop outer) { return &outer.body(); });
  promoteInside(root);
  for (Block *body : llvm::reverse(around))
    promoteAll(*body, &Promotion::runOnFixed);
}

void carryStores(Loop loop) {
  promoteAll(loop.body(), &Promotion::runOnStores);
}

} // namespace weft
