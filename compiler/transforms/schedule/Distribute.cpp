// A statement is a store with all that it is computed from. Statements on a
// cycle of dependences stay in one loop.
#include "compiler/transforms/schedule/Distribute.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace weft {
namespace {

struct Statement {
  Statement(Operation *effect, Loop scope) : effect(effect), scope(scope) {
    need(effect);
    for (size_t i = 0; i < values.size(); ++i)
      follow(values[i]);
  }

  bool holds(Operation *op) const {
    return op == effect ||
           (op->getNumResults() != 0 && values.contains(op->getResult(0)));
  }
  /// It would take a whole loop to compute twice what the two have in common.
  bool sharesLoopWith(const Statement &other) const {
    return llvm::any_of(values, [&](Value value) {
      return Loop::carrying(value) && scope.defines(value) &&
             other.values.contains(value);
    });
  }

  Operation *effect;

private:
  void need(Operation *op) {
    if (op->getNumRegions() == 0)
      values.insert_range(op->getOperands());
    for (; op != scope.operation(); op = op->getParentOp())
      if (op->getNumRegions() != 0)
        values.insert(Loop(op) ? Loop(op).trips() : op->getOperand(0));
  }

  void follow(Value value) {
    Operation *op = value.getDefiningOp();
    if (!scope.defines(value))
      return;
    if (Loop loop = Loop::carrying(value))
      values.insert_range(ArrayRef{loop.initOf(value), loop.nextOf(value)});
    if (!op)
      return;
    need(op);
    unsigned number = cast<OpResult>(value).getResultNumber();
    if (Loop loop{op})
      values.insert(loop.carried()[number]);
    else
      for (Region &arm : op->getRegions())
        values.insert(arm.front().getTerminator()->getOperand(number));
  }

  Loop scope;
  llvm::SetVector<Value> values;
};

/// A set of statements, by their numbers.
using Group = llvm::BitVector;

class StatementGraph {
public:
  StatementGraph(Loop loop, const Conflicts &conflicts) {
    loop->walk([&](Operation *op) {
      std::optional<Reference> reference = Reference::of(op);
      if (reference ? reference->isWrite() : isa<DomainErrorOp>(op))
        statements.emplace_back(op, loop);
    });
    size_t count = statements.size();
    after.assign(count, Group(count));
    carried = after;
    for (const Conflict &conflict : conflicts)
      add(conflict);
    for (size_t i = 0; i < count; ++i)
      for (size_t j = 0; j < count; ++j)
        if (i == j || statements[i].sharesLoopWith(statements[j]))
          after[i].set(j);
    for (size_t through = 0; through < count; ++through)
      for (Group &reached : after)
        if (reached[through])
          reached |= after[through];
  }

  /// In an order in which they can run, and else in the source's.
  SmallVector<Group> groups() const {
    SmallVector<Group> sorted;
    for (Group left(statements.size(), true); left.any();) {
      Group next = firstCycle(left);
      left.reset(next);
      Group joined = next;
      if (!sorted.empty() && isParallel(joined |= sorted.back()))
        sorted.back() = joined;
      else
        sorted.push_back(next);
    }
    return sorted;
  }

  bool isParallel(const Group &group) const {
    return llvm::none_of(group.set_bits(), [&](unsigned i) {
      return carried[i].anyCommon(group);
    });
  }

  std::vector<Statement> statements;

private:
  void add(const Conflict &conflict) {
    bool isCarried = conflict.isCarried();
    if (!isCarried && !conflict.isOrdered())
      return;
    for (auto [i, first] : llvm::enumerate(statements))
      for (auto [j, second] : llvm::enumerate(statements))
        if (first.holds(conflict.first.op) &&
            second.holds(conflict.second.op)) {
          after[i].set(j);
          if (isCarried)
            carried[i].set(j);
        }
  }

  /// The first cycle of `left` that waits for no other.
  Group firstCycle(const Group &left) const {
    for (unsigned i : left.set_bits()) {
      Group before(left.size());
      for (unsigned j : left.set_bits())
        before[j] = after[j][i];
      if (!before.test(after[i]))
        return before;
    }
    llvm_unreachable("the graph of cycles has none");
  }

  /// For each statement, those that depend on it: in any way, and directly from
  /// a later iteration.
  std::vector<Group> after, carried;
};

} // namespace

std::optional<SmallVector<Loop>> distributeAround(Loop outer, Loop inner) {
  SmallVector<Reference, 0> all = referencesIn(outer.operation());
  // Anything else can be computed again by each part that needs it.
  auto isTied = [&](Operation &op) {
    return llvm::any_of(all,
                        [&](const Reference &own) {
                          return op.isAncestor(own.op) &&
                                 llvm::any_of(all, [&](const Reference &other) {
                                   return other.isWrite() &&
                                          mayAlias(own, other);
                                 });
                        }) ||
           (op.getNumRegions() != 0 || isa<AllocaOp, DomainErrorOp>(op));
  };
  auto partOf = [&](Operation *op) {
    op = outer.body().findAncestorOpInBlock(*op);
    return op == inner.operation()                  ? 1
           : op->isBeforeInBlock(inner.operation()) ? 0
                                                    : 2;
  };
  DenseMap<Operation *, int> parts;
  for (Operation &op : outer.body().without_terminator()) {
    auto isFromPart = [&](Value operand) {
      return parts.contains(operand.getDefiningOp());
    };
    if (!isTied(op) && llvm::none_of(op.getOperands(), isFromPart))
      continue;
    parts[&op] = partOf(&op);
    if (llvm::any_of(op.getUsers(), [&](Operation *user) {
          return partOf(user) != partOf(&op);
        }))
      return std::nullopt;
  }
  auto keepOnly = [&](int kept, const IRMapping &copies) {
    auto ops = llvm::to_vector(llvm::make_pointer_range(outer.body()));
    for (Operation *op : llvm::reverse(ops))
      if (parts.lookup_or(op, kept) != kept)
        copies.lookupOrDefault(op)->erase();
  };
  SmallVector<Loop> others;
  for (int part : {0, 2}) {
    if (!llvm::is_contained(llvm::make_second_range(parts), part))
      continue;
    IRMapping copies;
    Builder builder = part == 0 ? Builder(outer.operation())
                                : Builder::after(outer.operation());
    others.emplace_back(builder.clone(*outer.operation(), copies));
    keepOnly(part, copies);
  }
  keepOnly(1, {});
  return others;
}

void expandResults(Loop loop, int64_t size) {
  Operation *kernel = loop->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  Builder entry(&kernel->getRegion(0).front().front());
  for (scf::ForOp inner : loop.body().getOps<scf::ForOp>())
    for (Value result : inner.getResults()) {
      int64_t bytes = bitsOf(result.getType()) / 8;
      if (bytes == 0 || result.use_empty())
        continue;
      Value buffer =
          entry.create<AllocaOp>(entry.getI64Type(), size * bytes, bytes);
      Builder builder = Builder::after(inner);
      Value cell = builder.advance(
          buffer, builder.mul(loop.counter(), builder.i64(bytes)));
      auto store = builder.create<StoreOp>(result, cell, StringAttr(), false);
      result.replaceAllUsesExcept(
          builder.create<LoadOp>(result.getType(), cell, StringAttr(), false),
          store);
    }
}

SmallVector<Part> distribute(Loop loop) {
  // A dead loop without a count might never end.
  if (!loop.carried().empty() ||
      loop->walk([](LoopOp) { return WalkResult::interrupt(); })
          .wasInterrupted())
    return {};
  Conflicts conflicts(loop);
  if (!conflicts)
    return {};
  StatementGraph graph(loop, conflicts);
  SmallVector<Group> groups = graph.groups();
  if (groups.size() < 2)
    return {};
  SmallVector<Part> parts;
  for (const Group &group : groups) {
    IRMapping copies;
    Loop copy(Builder(loop.operation()).clone(*loop.operation(), copies));
    for (auto [i, statement] : llvm::enumerate(graph.statements))
      if (!group[i])
        copies.lookup(statement.effect)->erase();
    parts.push_back({copy, graph.isParallel(group)});
  }
  loop->erase();
  return parts;
}

} // namespace weft
