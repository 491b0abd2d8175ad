// Each statement runs a range of rows that starts a little before that of the
// statement before it, so the tiles are parallelograms.
//
//   for t { for i A; for i B }
//     ->  for strip, for block, for t in strip {
//           for i in block - 2t A; for i in block - 2t - 1 B }
#include "compiler/transforms/schedule/Sweeps.h"

#include "compiler/analysis/Shape.h"
#include "compiler/transforms/schedule/Schedule.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace weft {

static bool isStatement(Operation &op) {
  return op.getNumRegions() != 0 || !(isPure(&op) || isa<LoadOp>(op));
}

/// The carried values at the start of each step, until they come round again.
/// Empty if they do more than trade places.
static SmallVector<Values> roundOf(Loop loop) {
  constexpr size_t longest = 3;
  SmallVector<Values> round{Values(loop.inits())};
  while (round.size() <= longest) {
    Values next;
    for (Value value : loop.yielded()) {
      if (Loop::carrying(value) != loop)
        return {};
      next.push_back(
          round.back()[cast<BlockArgument>(value).getArgNumber() - 1]);
    }
    if (next == round.front())
      return round;
    round.push_back(next);
  }
  return {};
}

/// Lists the statements of a round.
bool Sweeps::takeRounds() {
  SmallVector<Values> round = roundOf(steps);
  auto size = static_cast<int64_t>(round.size());
  // A load would run for a step that is not made.
  if (size == 0 || (size > 1 && !steps.body().getOps<LoadOp>().empty()))
    return false;
  Builder builder(steps.operation());
  Value all = builder.max(steps.trips(), builder.i64(0));
  Value period = builder.i64(size);
  Value count = builder.div(builder.add(all, builder.i64(size - 1)), period);
  Operation *rounds = builder.forLoop(count, {}, [&](Value number, ValueRange) {
    for (auto [i, carried] : enumerate(round)) {
      Value step = builder.add(builder.mul(number, period),
                               builder.i64(static_cast<int64_t>(i)));
      Value runs = i == 0 ? Value() : builder.less(step, all);
      IRMapping mapping;
      mapping.map(steps.counter(), step);
      mapping.map(steps.carried(), carried);
      for (Operation &op : steps.body().without_terminator())
        if (Operation *copy = builder.clone(op, mapping); isStatement(op))
          statements.push_back({copy, runs});
    }
    return Values();
  });
  rounds->setLoc(steps->getLoc());
  rounds->setDiscardableAttrs(steps->getDiscardableAttrDictionary());
  Value left = builder.sub(all, builder.mul(builder.div(all, period), period));
  Values results = round.front();
  for (int64_t i = 1; i < size; ++i)
    for (auto [result, then] : zip(results, round[i]))
      result = builder.select(
          builder.compare(Builder::Predicate::eq, left, builder.i64(i)), then,
          result);
  steps->replaceAllUsesWith(results);
  std::exchange(steps, Loop(rounds))->erase();
  return true;
}

/// The row of the first store in `edge`, as far as `model` shows the rows.
static Polynomial rowOf(Operation *edge, const Reference &model) {
  for (const Reference &store : referencesIn(edge))
    if (store.isWrite() && store.root) {
      Shape shape({&model});
      return shape.split(store.address - Polynomial::of(store.root)).front();
    }
  return 0;
}

/// Tells the sweeps from the edges.
bool Sweeps::findRows() {
  auto stepOf = [](const Reference &reference, Loop loop) {
    return reference.address.coefficientOf(loop.counter());
  };
  std::optional<Reference> model;
  for (const Statement &statement : statements)
    if (Loop loop{statement.op}; loop && !loop.isInnermost())
      for (const Reference &reference : referencesIn(statement.op))
        if (Polynomial step = stepOf(reference, loop); step != 0) {
          if (steps.defines(step))
            return false;
          strides.try_emplace(reference.root, step);
          model = reference.isWrite() ? reference : model;
        }
  if (!model)
    return false;
  Builder builder(steps.operation());
  rows = builder.i64(0);
  for (auto &[op, runs, row, isSweep] : statements) {
    Loop loop(op);
    isSweep = isPlain(loop) && !steps.defines(loop.trips()) &&
              llvm::any_of(referencesIn(op), [&](const Reference &store) {
                return store.isWrite() && stepOf(store, loop) != 0 &&
                       stepOf(store, loop) == strides.lookup(store.root);
              });
    row = isSweep ? Polynomial::symbol(loop.counter()) : rowOf(op, *model);
    if (!isSweep && (op->getNumResults() != 0 || steps.defines(row) ||
                     (loop ? !loop.isInnermost() : !isa<StoreOp>(op))))
      return false;
    rows = builder.max(rows, isSweep ? loop.trips() : (row + 1).build(builder));
  }
  return true;
}

std::optional<Sweeps> Sweeps::of(Loop loop) {
  Sweeps sweeps;
  sweeps.steps = loop;
  if (loop.more() || !sweeps.takeRounds() || !sweeps.findRows())
    return std::nullopt;
  return sweeps;
}

Polynomial Sweeps::delayOf(const Statement &statement) const {
  return Polynomial::symbol(steps.counter()) * stepLag() +
         lag * (&statement - statements.data());
}

bool Sweeps::findLag() {
  constexpr int64_t furthest = 4;
  Conflicts conflicts(steps);
  auto statementOf = [&](const Reference &reference) {
    return llvm::find_if(statements, [&](const Statement &statement) {
      return statement.op->isAncestor(reference.op);
    });
  };
  // A load between the statements runs again for each block.
  if (llvm::any_of(conflicts, [&](const Conflict &conflict) {
        return statementOf(conflict.first) == statements.end();
      }))
    return false;
  for (lag = 0; lag <= furthest; ++lag)
    if (conflicts.keepOrder([&](const Reference &reference) {
          const Statement &statement = *statementOf(reference);
          return Time{statement.row + delayOf(statement)};
        }))
      return lag > 0;
  return false;
}

Value Sweeps::buildRowBytes(Builder &builder) const {
  Value bytes = builder.i64(0);
  for (const auto &[root, stride] : strides)
    bytes = builder.add(bytes, builder.max(stride.build(builder),
                                           (stride * -1).build(builder)));
  return bytes;
}

SmallVector<Loop> Sweeps::tile(Value size, Value depth) {
  Builder builder(steps.operation());
  auto piecesOf = [&](Value length, Value piece) {
    return builder.div(builder.add(length, builder.sub(piece, builder.i64(1))),
                       piece);
  };
  Value all = steps.trips(), zero = builder.i64(0);
  Value reach = builder.add(rows, builder.mul(depth, builder.i64(stepLag())));
  Value blockCount = piecesOf(reach, size), block, first, length;
  Loop blocks;
  Loop strips(
      builder.forLoop(piecesOf(all, depth), {}, [&](Value strip, ValueRange) {
        first = builder.mul(strip, depth);
        length = builder.min(builder.sub(all, first), depth);
        blocks =
            Loop(builder.forLoop(blockCount, {}, [&](Value at, ValueRange) {
              block = builder.mul(at, size);
              steps->moveBefore(builder.getBlock(), builder.getBlock()->end());
              return Values();
            }));
        return Values();
      }));
  restrictTo(steps, first, length);
  for (const Statement &statement : statements) {
    builder.setInsertionPoint(statement.op);
    Value runs = statement.runs;
    if (Loop sweep{statement.op}; statement.isSweep) {
      Value begin = builder.sub(block, delayOf(statement).build(builder));
      Value end = builder.add(begin, size);
      begin = builder.max(begin, zero);
      restrictTo(sweep, begin,
                 builder.sub(builder.min(end, sweep.trips()), begin));
    } else {
      // A row before the first goes with the first block.
      Value time = builder.max(
          (statement.row + delayOf(statement)).build(builder), zero);
      runs =
          builder.both(runs, builder.compare(Builder::Predicate::ult,
                                             builder.sub(time, block), size));
    }
    if (runs)
      builder.when(runs, {}, [&] {
        statement.op->moveBefore(builder.getBlock(), builder.getBlock()->end());
        return Values();
      });
  }
  return {strips, blocks};
}

} // namespace weft
