// Turns branches into selects and conditional accesses, and back.
//
//   %r = if %c { store %x, %p; yield %a } else { yield %b }
//     ->  store_if %c, %x, %p;  %r = select %c, %a, %b
#include "compiler/transforms/flatten/Flatten.h"

#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Reference.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {
namespace {

using References = SmallVector<Reference, 0>;

References directReferences(Block &block) {
  References references;
  for (Operation &op : block)
    if (std::optional<Reference> reference = Reference::of(&op))
      references.push_back(*reference);
  return references;
}

bool onlySetsErrno(scf::IfOp branch) {
  return branch.getElseRegion().empty() &&
         llvm::all_of(branch.thenBlock()->without_terminator(),
                      llvm::IsaPred<DomainErrorOp>);
}

/// Makes `op` harmless when `condition` is false.
void predicate(Operation *op, Value condition) {
  Builder builder(op);
  if (auto branch = dyn_cast<scf::IfOp>(op)) {
    branch.getConditionMutable().set(
        builder.both(condition, branch.getCondition()));
  } else if (std::optional<Reference> reference = Reference::of(op)) {
    reference->rebuild(builder.both(condition, reference->access.mask));
  } else if (isa<DomainErrorOp>(op)) {
    builder.when(condition, {}, [&] {
      op->moveBefore(builder.getBlock(), builder.getBlock()->end());
      return Values();
    });
  } else if (isMemoryEffectFree(op) && !isSpeculatable(op)) {
    Value divisor = op->getOperand(1);
    op->setOperand(1, builder.select(condition, divisor,
                                     builder.integer(divisor.getType(), 1)));
  }
}

/// The accesses of `block` that could move to its start, if `isWrite` is false,
/// or to its end.
References movable(Block &block, bool isWrite) {
  References all = directReferences(block), found;
  for (auto [i, reference] : enumerate(all)) {
    ArrayRef<Reference> passed =
        isWrite ? ArrayRef(all).drop_front(i + 1) : ArrayRef(all).take_front(i);
    if (reference.isWrite() == isWrite && !reference.access.mask &&
        !reference.address.mentions(
            [&](Value symbol) { return symbol.getParentBlock() == &block; }) &&
        llvm::none_of(passed, [&](const Reference &other) {
          return (isWrite || other.isWrite()) && mayOverlap(reference, other);
        }))
      found.push_back(reference);
  }
  return found;
}

/// Takes one access that both arms make out of the branch. A store's value is
/// chosen by a select, which is valid once the arms are inlined.
bool mergeAccess(scf::IfOp branch, bool isWrite) {
  References others = movable(*branch.elseBlock(), isWrite);
  for (const Reference &left : movable(*branch.thenBlock(), isWrite))
    for (const Reference &right : others) {
      if (!isSamePlace(left, right) || left.typeClass != right.typeClass)
        continue;
      Builder builder = isWrite ? Builder::after(branch) : Builder(branch);
      Value address = left.buildAddress(builder, left.address);
      if (isWrite) {
        left.buildStore(builder,
                        builder.select(branch.getCondition(), left.access.data,
                                       right.access.data),
                        address);
      } else {
        Value loaded = left.buildLoad(builder, address);
        left.op->replaceAllUsesWith(ValueRange(loaded));
        right.op->replaceAllUsesWith(ValueRange(loaded));
      }
      left.op->erase();
      right.op->erase();
      return true;
    }
  return false;
}

bool isExpensive(Operation *op) {
  return isa<arith::DivFOp>(op) ||
         (isa<math::MathDialect>(op->getDialect()) &&
          op->getResult(0).getType().isFloat() &&
          !isa<math::AbsFOp, math::CopySignOp, math::FmaOp, math::FloorOp,
               math::CeilOp, math::TruncOp, math::RoundEvenOp>(op));
}

/// Lets `later` do the work of `earlier` as well, where `condition` holds.
bool shareOperation(Operation *earlier, Operation *later, Value condition) {
  if (earlier->getName() != later->getName() ||
      earlier->getAttrDictionary() != later->getAttrDictionary() ||
      earlier->getOperandTypes() != later->getOperandTypes())
    return false;
  SetVector<Operation *> users;
  users.insert(earlier);
  for (size_t i = 0; i < users.size(); ++i)
    for (Operation *user : users[i]->getUsers()) {
      if (user == later || user->getBlock() != later->getBlock())
        return false;
      if (!user->isBeforeInBlock(later))
        continue;
      if (user->getNumRegions() != 0 || !isPure(user))
        return false;
      users.insert(user);
    }
  Builder builder(later);
  for (auto [own, other] : zip(later->getOpOperands(), earlier->getOperands()))
    own.set(builder.select(condition, other, own.get()));
  Operation *next = later->getNextNode();
  for (Operation &op : make_early_inc_range(
           llvm::make_range(earlier->getIterator(), later->getIterator())))
    if (users.contains(&op))
      op.moveBefore(next);
  earlier->replaceAllUsesWith(later);
  earlier->erase();
  return true;
}

void inlineArms(scf::IfOp branch) {
  while (branch.elseBlock() &&
         (mergeAccess(branch, false) || mergeAccess(branch, true))) {
  }
  Builder builder(branch);
  Value condition = branch.getCondition();
  SmallVector<Operation *> expensive[2];
  for (Region &arm : branch->getRegions()) {
    if (arm.empty())
      continue;
    Value taken =
        &arm == &branch.getThenRegion() ? condition : builder.invert(condition);
    for (Operation &op :
         make_early_inc_range(arm.front().without_terminator())) {
      op.moveBefore(branch);
      if (isExpensive(&op))
        expensive[arm.getRegionNumber()].push_back(&op);
      predicate(&op, taken);
    }
  }
  for (OpResult result : branch.getResults())
    result.replaceAllUsesWith(builder.select(
        condition, branch.thenYield().getOperand(result.getResultNumber()),
        branch.elseYield().getOperand(result.getResultNumber())));
  branch.erase();
  // Each lane needs a division or a function of one arm only.
  for (Operation *later : expensive[1]) {
    auto *shared = llvm::find_if(expensive[0], [&](Operation *earlier) {
      return earlier->isBeforeInBlock(later) &&
             shareOperation(earlier, later, condition);
    });
    if (shared != expensive[0].end())
      expensive[0].erase(shared);
  }
}

/// A load needs no condition if its element is touched anyway, or is known to
/// exist.
void dropLoadConditions(Block &block) {
  References all = directReferences(block), harmless;
  for (const Reference &load : all)
    if (!load.isWrite() && load.access.mask &&
        (isInsideObject(load.root, load.address, load.bytes) ||
         llvm::any_of(all, [&](const Reference &other) {
           return !other.access.mask && isSamePlace(load, other);
         })))
      harmless.push_back(load);
  for (const Reference &load : harmless)
    load.rebuild({});
}

bool hasRegionBetween(Operation *first, Operation *last) {
  return std::any_of(first->getIterator(), last->getIterator(),
                     [](Operation &op) { return op.getNumRegions() != 0; });
}

/// store %a, %p; store_if %c, %b, %p  ->  store (select %c, %b, %a), %p
bool mergeOverwrite(Block &block) {
  References all = directReferences(block);
  for (auto [i, later] : enumerate(all)) {
    if (!later.isWrite() || !later.access.mask)
      continue;
    auto passed = llvm::reverse(ArrayRef(all).take_front(i));
    auto earlier = llvm::find_if(
        passed, [&](const Reference &r) { return mayOverlap(r, later); });
    if (earlier == passed.end() || !earlier->isWrite() ||
        !isSamePlace(*earlier, later) ||
        hasRegionBetween(earlier->op, later.op))
      continue;
    Builder builder(later.op);
    later.buildStore(builder,
                     builder.select(later.access.mask, later.access.data,
                                    earlier->access.data),
                     later.access.base,
                     builder.either(earlier->access.mask, later.access.mask));
    earlier->op->erase();
    later.op->erase();
    return true;
  }
  return false;
}

/// A load would have to wait for a masked store to finish.
///
///   store_if %c, %a, %p; %x = load %p
///     ->  %y = load %p; store_if %c, %a, %p; %x = select %c, %a, %y
bool loadBeforeStore(Block &block) {
  References all = directReferences(block);
  for (auto [i, load] : enumerate(all)) {
    auto passed = llvm::reverse(ArrayRef(all).take_front(i));
    auto store = llvm::find_if(passed, [&](const Reference &r) {
      return r.isWrite() && mayOverlap(r, load);
    });
    if (!isa<LoadOp>(load.op) || store == passed.end() ||
        !isa<StoreIfOp>(store->op) || !isSamePlace(*store, load) ||
        hasRegionBetween(store->op, load.op))
      continue;
    Builder builder(store->op);
    load.op->replaceAllUsesWith(ValueRange(
        builder.select(store->access.mask, store->access.data,
                       load.buildLoad(builder, store->access.base))));
    load.op->erase();
    return true;
  }
  return false;
}

} // namespace

void flatten(Operation *root) {
  root->walk([](scf::IfOp branch) {
    if (Loop::inside(branch).empty() && !onlySetsErrno(branch))
      inlineArms(branch);
  });
  root->walk([](Block *block) {
    dropLoadConditions(*block);
    while (mergeOverwrite(*block) || loadBeforeStore(*block)) {
    }
  });
}

void unflatten(Operation *root) {
  root->walk([](Operation *op) {
    if (!isa<LoadIfOp, StoreIfOp>(op))
      return;
    Reference reference = *Reference::of(op);
    const Access &access = reference.access;
    Builder builder(op);
    Values otherwise;
    if (!access.isWrite)
      otherwise.push_back(builder.zero(access.element));
    op->replaceAllUsesWith(
        builder.when(access.mask, otherwise, [&]() -> Values {
          if (!access.isWrite)
            return {reference.buildLoad(builder, access.base)};
          reference.buildStore(builder, access.data, access.base);
          return {};
        }));
    op->erase();
  });
}

} // namespace weft
